/**
 * Owns the players: who may join, bans, connections and groups, and the messages that go to each client. It keeps
 * reliable messages until they are acknowledged, and sends them again after a break in the engine link or a change of
 * gateway.
 */
@org.jspecify.annotations.NullMarked
package io.throng.engine.internal.players;
