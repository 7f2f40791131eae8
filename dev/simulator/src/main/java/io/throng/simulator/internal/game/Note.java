package io.throng.simulator.internal.game;

import java.util.Optional;

/** The argument of every RPC. {@code serial} names the call. */
public record Note(int serial, String text, Optional<Crate> crate) {}
