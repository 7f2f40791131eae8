/** The form in which a world's state is copied to another engine: a journal of changes to keyed records, and the image that a follower
 * builds from it. Each part of the engine writes and reads its own records. Their formats are part of the engine link's version. */
@NullMarked
package io.throng.engine.internal.journal;

import org.jspecify.annotations.NullMarked;
