/** Gets a gateway's code compiled before its first client comes. */
@NullMarked
package io.throng.gateway.internal.rehearsal;

import org.jspecify.annotations.NullMarked;
