/** A quiz show for thousands. Start reading at {@link io.throng.quiz.Quiz}. */
@NullMarked
package io.throng.quiz;

import org.jspecify.annotations.NullMarked;
