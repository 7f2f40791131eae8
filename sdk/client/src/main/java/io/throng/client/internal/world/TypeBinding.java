package io.throng.client.internal.world;

/** One of the client's classes, and how it matches the server's type of the same name. */
record TypeBinding(ActorClass local, TypeMatch match) {}
