package io.throng.client.internal.world;

import io.throng.model.GameMode;
import io.throng.model.internal.startup.Manifest;
import io.throng.model.internal.startup.StartupIndex;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells the client's game mode that it has joined, and as sublevels come and go. */
final class Milestones {
    final StartupIndex index = new StartupIndex();

    private final GameMode game;
    private final ClientWorld world;

    /** A sublevel can be unloaded and loaded again within one step, so these are told apart by their manifests. */
    private final Set<Manifest> announced = new HashSet<>();

    private final List<Manifest> changed = new ArrayList<>();
    private boolean hasJoined;

    Milestones(GameMode game, ClientWorld world) {
        this.game = game;
        this.world = world;
    }

    void onLoaded(Manifest manifest) {
        index.add(manifest);
        changed.add(manifest);
    }

    void onUnloaded(Manifest manifest) {
        index.remove(manifest);
        changed.add(0, manifest);
    }

    /** A step has been applied, and the client holds every shared actor. */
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
