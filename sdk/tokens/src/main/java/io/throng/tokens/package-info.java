/** What a game's backend needs to let players in. */
@NullMarked
package io.throng.tokens;

import org.jspecify.annotations.NullMarked;
