package io.throng.arena;

/** A figure that the server moves. */
public final class Wanderer extends Figure {}
