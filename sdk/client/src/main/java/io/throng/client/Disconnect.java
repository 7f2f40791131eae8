package io.throng.client;

import io.throng.model.DisconnectReason;

/** How a connection ended. {@code detail} is for people, and may be empty. */
public record Disconnect(DisconnectReason reason, String detail) {}
