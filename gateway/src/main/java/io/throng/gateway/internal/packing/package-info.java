/** Packs each client's share of the encoded state into packets, within the client's budget. Start at {@code Packer}. */
@NullMarked
package io.throng.gateway.internal.packing;

import org.jspecify.annotations.NullMarked;
