/** What one client may use, and the bucket that meters it. */
@NullMarked
package io.throng.model.internal.limits;

import org.jspecify.annotations.NullMarked;
