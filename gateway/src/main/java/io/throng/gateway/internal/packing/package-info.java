/** Packs each client's share of the encoded state into packets, within the client's budget. Start at {@code Packer}. */
@org.jspecify.annotations.NullMarked
package io.throng.gateway.internal.packing;
