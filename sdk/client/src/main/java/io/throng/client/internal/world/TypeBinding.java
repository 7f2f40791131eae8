package io.throng.client.internal.world;

import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.patches.TypeMatch;

/** One of the client's classes, and how it matches the server's type of the same name. */
record TypeBinding(ActorClass local, TypeMatch match) {}
