/** Encodes state once for everyone, and packs each client's share within its budget. */
@NullMarked
package io.throng.gateway.internal.packing;

import org.jspecify.annotations.NullMarked;
