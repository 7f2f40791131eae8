/** Matches a client's version of a game with the server's, and converts values between the two. */
@NullMarked
package io.throng.model.internal.patches;

import org.jspecify.annotations.NullMarked;
