/** Gets a gateway's code compiled before its first client comes. */
@org.jspecify.annotations.NullMarked
package io.throng.gateway.internal.rehearsal;
