/** How a gateway or a standby finds, among several engines, the one that runs its world. Nothing here does any I/O. */
@NullMarked
package io.throng.link.internal.terms;

import org.jspecify.annotations.NullMarked;
