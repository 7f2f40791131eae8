package io.throng.loadtest.internal.audit;

import io.throng.engine.internal.calls.CallWatcher;
import io.throng.engine.internal.world.GameWorld;
import io.throng.model.Connection;
import io.throng.model.internal.messages.Messages;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the engine's {@link CallBook} for each player. The world's thread only. */
public final class EngineBooks implements CallWatcher {
    private final GameWorld world;
    private final Map<String, CallBook> books = new HashMap<>();
    private CallTotal toEveryone = new CallTotal();
    private @Nullable CallLog log;

    /** Starts to watch the world's calls. */
    public EngineBooks(GameWorld world) {
        this.world = world;
        world.parts.calls.watch(this);
    }

    @Override
    public void onHandled(Connection client, Messages.Call call) {
        bookOf(client).toServer.add(call);
        if (log != null) {
            log.onHandled(world.parts.clock.nextTick(), client, call);
        }
    }

    @Override
    public void onSent(@Nullable Collection<? extends Connection> receivers, Messages.Call call) {
        if (receivers == null) {
            toEveryone.add(call);
        } else {
            receivers.forEach(receiver -> bookOf(receiver).toClient.add(call));
        }
        if (log != null) {
            log.onSent(world.parts.clock.nextTick(), receivers, call);
        }
    }

    /** Writes each later call to a {@link CallLog} too. The books as they are now and that log together have every call. */
    public void beginLog(Path file) {
        onTickEnd();
        log = new CallLog(file);
    }

    /** Call this after each tick. A tick's multicasts to everyone also reach the players who were admitted later in that tick. */
    public void onTickEnd() {
        if (toEveryone.count > 0) {
            world.connections().forEach(player -> bookOf(player).toClient.addAll(toEveryone));
            toEveryone = new CallTotal();
        }
    }

    /** By player id. The books go on changing. */
    public Map<String, CallBook> byPlayer() {
        return books;
    }

    private CallBook bookOf(Connection player) {
        return books.computeIfAbsent(player.playerId(), unused -> new CallBook());
    }
}
