package io.throng.engine.internal.levels;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.throng.base.internal.text.SetupException;
import io.throng.model.internal.arrays.Elements;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.startup.Manifest;
import io.throng.toml.internal.Node;
import io.throng.toml.internal.Toml;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a level file and checks it against the game's types, including the sublevels that may never be loaded. */
public final class LevelFile {
    private static final int VERSION = 1;

    private final ActorClasses classes;
    private final double metresPerUnit;
    private final Map<String, StartupActor> actors = new LinkedHashMap<>();

    private LevelFile(ActorClasses classes, double metresPerUnit) {
        this.classes = classes;
        this.metresPerUnit = metresPerUnit;
    }

    /**
     * Returns the level's own actors, if it has any, and then its sublevels.
     *
     * @throws SetupException naming the line of the first mistake
     */
    public static List<Sublevel> read(LevelText text, ActorClasses classes, double metresPerUnit) {
        try {
            // A game without a level file is spared the time that the TOML parser takes to load.
            return text.text().isEmpty()
                    ? List.of()
                    : new LevelFile(classes, metresPerUnit).read(new Toml(text.source(), text.text()).root());
        } catch (OutOfMemoryError e) {
            throw SetupException.outOfMemory(text.source());
        }
    }

    private List<Sublevel> read(Node root) {
        Node version = root.get("version");
        version.expect(
                !version.isPresent()
                        || (version.json().isInt() && version.json().intValue() == VERSION),
                VERSION + ", the only one that this release reads");
        root.allowOnly(List.of("version", "actors", "sublevels"));
        List<Sublevel> all = new ArrayList<>();
        if (!root.get("actors").table().isEmpty()) {
            all.add(readSublevel("", true, root.get("actors")));
        }
        root.get("sublevels").table().forEach((name, node) -> {
            checkName(name, node);
            node.allowOnly(List.of("loaded", "actors"));
            all.add(readSublevel(
                    name, node.get("loaded").isPresent() && node.get("loaded").bool(), node.get("actors")));
        });
        for (StartupActor actor : actors.values()) {
            actor.check((reference, name) -> find(actor, reference, name));
            checkOwners(actor);
        }
        return all;
    }

    private Sublevel readSublevel(String sublevel, boolean isLoaded, Node table) {
        List<StartupActor> placed = new ArrayList<>();
        int bytes = 0;
        for (Map.Entry<String, Node> entry : table.table().entrySet()) {
            String name = entry.getKey();
            Node node = entry.getValue();
            checkName(name, node);
            bytes += name.getBytes(UTF_8).length + Manifest.ENTRY_BYTES;
            if (bytes > Elements.MAX_BYTES) {
                throw node.mistake("is one actor too many for one sublevel; move some to another");
            }
            var actor = new StartupActor(name, sublevel, node, classes, metresPerUnit);
            StartupActor before = actors.putIfAbsent(name, actor);
            if (before != null) {
                throw node.mistake("has the same name as " + before.node.path() + "; rename one");
            }
            placed.add(actor);
        }
        return new Sublevel(sublevel, isLoaded, placed);
    }

    private StartupActor find(StartupActor from, Node reference, String name) {
        StartupActor found = actors.get(name);
        reference.expect(
                found != null && (found.sublevel.isEmpty() || found.sublevel.equals(from.sublevel)),
                "the name of an actor of the level" + (from.sublevel.isEmpty() ? " itself" : ", or of this sublevel"));
        return requireNonNull(found);
    }

    private void checkOwners(StartupActor actor) {
        Set<StartupActor> above = new HashSet<>();
        for (StartupActor each = actor; each.owner().isPresent(); ) {
            if (!above.add(each)) {
                throw each.node.get("owner").mistake("makes the actor own itself");
            }
            each = find(each, each.node.get("owner"), each.owner().get());
        }
    }

    private static void checkName(String name, Node node) {
        if (name.isEmpty()
                || name.getBytes(UTF_8).length > Manifest.MAX_NAME_BYTES
                || name.chars().anyMatch(c -> c == '/' || Character.isISOControl(c))) {
            throw node.mistake(
                    "needs a name of 1 to " + Manifest.MAX_NAME_BYTES + " bytes, with no slash or control character");
        }
    }
}
