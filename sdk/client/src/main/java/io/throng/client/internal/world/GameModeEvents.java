package io.throng.client.internal.world;

import io.throng.model.GameMode;
import io.throng.model.internal.startup.Manifest;
import io.throng.model.internal.startup.StartupIndex;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells the client's game mode when the client has joined, and when a sublevel is loaded or unloaded. */
final class GameModeEvents {
    final StartupIndex index = new StartupIndex();

    private final GameMode game;
    private final ClientWorld world;

    /**
     * A sublevel can be unloaded and loaded again within one tick, so sublevels are told apart by manifest and not by
     * name.
     */
    private final Set<Manifest> announced = new HashSet<>();

    private final List<Manifest> changed = new ArrayList<>();
    private boolean hasJoined;

    GameModeEvents(GameMode game, ClientWorld world) {
        this.game = game;
        this.world = world;
    }

    void onEntered() {
        hasJoined = false;
    }

    void onLoaded(Manifest manifest) {
        index.add(manifest);
        changed.add(manifest);
    }

    void onUnloaded(Manifest manifest) {
        index.remove(manifest);
        changed.add(0, manifest);
    }

    /** Call this after each tick's events, once the client holds every shared actor. */
    void announce() {
        for (Manifest manifest : changed) {
            String name = manifest.sublevel.get();
            if (manifest.isAlive() && !name.isEmpty() && announced.add(manifest)) {
                world.guard.run("GameMode.sublevelLoaded", () -> game.sublevelLoaded(world, name));
            } else if (!manifest.isAlive() && announced.remove(manifest)) {
                world.guard.run("GameMode.sublevelUnloaded", () -> game.sublevelUnloaded(world, name));
            }
        }
        changed.clear();
        if (!hasJoined) {
            hasJoined = true;
            world.guard.run("GameMode.joined", () -> game.joined(world));
        }
    }
}
