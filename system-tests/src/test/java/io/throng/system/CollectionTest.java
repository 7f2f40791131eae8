package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.client.internal.replica.ReplicaStats;
import io.throng.client.internal.runtime.ClientRuntime;
import io.throng.model.ActorTypes;
import io.throng.model.ArrayProperty;
import io.throng.model.GameMode;
import io.throng.model.Level;
import io.throng.model.Limit;
import io.throng.model.MapProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Property;
import io.throng.model.WorldSettings;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lists, maps, optionals and UUIDs in records, and map properties. */
class CollectionTest implements GameMode {
    private static final UUID ID = UUID.fromString("123e4567-e89b-12d3-a456-426614174000");

    record Question(
            String text,
            @Limit(3) List<@Limit(5) String> answers,
            Map<Integer, List<UUID>> votes,
            Optional<String> hint) {}

    record Badge(UUID id, Optional<Integer> rank) {}

    record Row(String name, int score) {}

    record Links(List<Optional<Desk>> desks, Optional<Player> player) {}

    final class Desk extends MorpheusActor {
        final Property<Question> question = recordProperty(
                        "question", new Question("", List.of(), Map.of(), Optional.empty()))
                .persistent();
        final Property<Badge> badge = recordProperty("badge", new Badge(new UUID(0, 0), Optional.of(1)))
                .level(Level.BACKGROUND)
                .persistent();
        final Property<Links> links = recordProperty("links", new Links(List.of(), Optional.empty()));
        final ArrayProperty<Row> leaders = arrayProperty("leaders", Row.class, 100);
        final MapProperty<String, Integer> scores = mapProperty("scores", String.class, Integer.class, 2000)
                .persistent()
                .onEdit(edits -> log.add(edits.changed() + " -" + edits.removed()))
                .onChange(old -> log.add("had " + old.size()));

        Desk() {
            minimumLevel(Level.FOREGROUND);
        }
    }

    static final class Player extends MorpheusActor {
        final MapProperty<UUID, Note> notes =
                mapProperty("notes", UUID.class, Note.class, 2).clientAuthority();
        final MapProperty<String, String> keys = mapProperty("keys", String.class, String.class, 4)
                .stringLimit(5)
                .clientAuthority();
        final ArrayProperty<String> tags =
                arrayProperty("tags", String.class, 4).stringLimit(5).clientAuthority();
    }

    record Note(@Limit(8) String text) {}

    private final List<String> log = new ArrayList<>();
    private final Question question =
            new Question("why?", List.of("a", "é"), Map.of(-2, List.of(ID)), Optional.of("think"));
    private final TestWorld world = TestWorld.of(() -> this);
    private final TestClient ada = world.join();
    private final Desk desk = world.server().spawn(Desk.class, "main", unused -> {});

    @Override
    public void declare(ActorTypes types) {
        types.player(Player.class, Player::new).add(Desk.class, Desk::new);
    }

    @Test
    void recordsOfOrdinaryDataArriveAndSurviveARestart() {
        desk.question.set(question);
        desk.badge.set(new Badge(ID, Optional.empty()));
        desk.scores.put("zoe", 1);
        desk.scores.put("ada", 2);
        world.settle();

        for (Desk copy :
                List.of(ada.replicaOf(desk), world.restarted().server().spawn(Desk.class, "main", unused -> {}))) {
            assertThat(copy.question.get()).isEqualTo(question);
            assertThat(copy.badge.get()).isEqualTo(new Badge(ID, Optional.empty()));
            assertThat(copy.scores.toMap()).containsExactly(Map.entry("zoe", 1), Map.entry("ada", 2));
        }
    }

    @Test
    void aLevelFileSetsThem(@TempDir Path folder) throws IOException {
        String level = """
                version = 1
                [actors.bot]
                type = "Player"
                [actors.main]
                type = "Desk"
                [actors.main.properties]
                question = { text = "why?", answers = ["a", "é"], votes = { -2 = ["%s"] }, hint = "think" }
                badge = { id = "%s" }
                links = { desks = ["main", "", "main"], player = "bot" }
                scores = { zoe = 1, "a b" = 2 }
                """.formatted(ID, ID);
        Path file = folder.resolve("level.toml");
        WorldSettings settings = WorldSettings.STANDARD.withLevelFile(Files.writeString(file, level));
        Desk placed = TestWorld.of(() -> this, settings)
                .server()
                .startupActor("main", Desk.class)
                .orElseThrow();

        assertThat(placed.question.get()).isEqualTo(question);
        assertThat(placed.badge.get()).isEqualTo(new Badge(ID, Optional.empty()));
        assertThat(placed.links.get().desks)
                .isEqualTo(List.of(Optional.of(placed), Optional.empty(), Optional.of(placed)));
        assertThat(placed.links.get().player).isPresent();
        assertThat(placed.scores.keys()).containsExactly("zoe", "a b");

        Map<String, String> mistakes = Map.of(
                level.replace("-2 =", "two ="), "votes.two is \"two\"; use a whole number",
                level.replace("{ -2 =", "{ -02 = [], -2 ="), "the same key twice",
                level.replace("123e4567-", "123-"), "use a UUID",
                level.replace("[\"a\",", "[\"a\", \"b\", \"c\","), "at most 3 elements",
                level.replace("\"\", \"main\"]", "\"bot\"]"), "the name of a Desk");
        for (Map.Entry<String, String> mistake : mistakes.entrySet()) {
            Files.writeString(file, mistake.getKey());
            assertThatThrownBy(() -> TestWorld.of(() -> this, settings)).hasMessageContaining(mistake.getValue());
        }
    }

    @Test
    void aValueOverItsLimitIsRefusedByName() {
        assertThatThrownBy(() ->
                        desk.question.set(new Question("", List.of("a", "b", "c", "d"), Map.of(), Optional.empty())))
                .hasMessageContaining("answers: it has 4 elements, over the limit of 3");
        assertThatThrownBy(() -> desk.question.set(new Question("", List.of("abcdef"), Map.of(), Optional.empty())))
                .hasMessageContaining("answers: the value takes 6 bytes, over the limit of 5");
        assertThatThrownBy(() -> desk.scores.put("ada", null)).hasMessageContaining("scores: the value is null");
    }

    @Test
    void aMapTellsWhichKeysChanged() {
        desk.scores.setAll(new TreeMap<>(Map.of("a", 1, "b", 2, "c", 3)));
        world.settle();
        desk.scores.put("b", 20);
        desk.scores.remove("a");
        desk.scores.put("d", 4);
        desk.scores.remove("c");
        desk.scores.put("c", 3);
        world.settle();

        assertThat(log).containsExactly("[b, d] -[a]", "had 3");
        assertThat(ada.replicaOf(desk).scores.keys()).containsExactly("b", "d", "c");
    }

    @Test
    void aMapFollowsRandomEditsUnderLoss() {
        ada.link().loss(0.2);
        var random = new SplittableRandom(3);
        Map<String, Integer> expected = new LinkedHashMap<>();
        for (int edit = 0; edit < 600; edit++) {
            String key = "k" + random.nextInt(30);
            int choice = random.nextInt(20);
            if (choice == 0) {
                expected.put(key, edit);
                expected.keySet().removeIf(unused -> random.nextInt(4) == 0);
                desk.scores.setAll(expected);
            } else if (choice < 7) {
                assertThat(desk.scores.remove(key)).isEqualTo(expected.remove(key) != null);
            } else {
                expected.put(key, edit);
                desk.scores.put(key, edit);
            }
            assertThat(desk.scores.toMap()).containsExactlyEntriesOf(expected);
            world.run(Duration.ofMillis(8));
        }
        world.settle();

        assertThat(ada.replicaOf(desk).scores.toMap()).containsExactlyEntriesOf(expected);
    }

    @Test
    void aClientWritesItsOwnMap() {
        MapProperty<UUID, Note> notes = ada.own(Player.class).notes;
        notes.put(ID, new Note("one"));
        notes.put(new UUID(1, 2), new Note("two"));
        assertThatThrownBy(() -> notes.put(new UUID(3, 4), new Note(""))).hasMessageContaining("over the limit of 2");
        world.settle();
        assertThat(ada.onServer(Player.class).notes.get(ID)).contains(new Note("one"));

        notes.remove(ID);
        world.settle();
        assertThat(ada.onServer(Player.class).notes.keys()).containsExactly(new UUID(1, 2));
    }

    @Test
    void aClientWritesStringsWithinTheirLimit() {
        Player me = ada.own(Player.class);
        me.keys.put("jump", "space");
        me.tags.add("brave");
        assertThatThrownBy(() -> me.keys.put("crouch", "c")).hasMessageContaining("over the limit of 5");
        assertThatThrownBy(() -> me.tags.add("daring")).hasMessageContaining("over the limit of 5");
        world.settle();

        assertThat(ada.onServer(Player.class).keys.get("jump")).contains("space");
        assertThat(ada.onServer(Player.class).tags).containsExactly("brave");
    }

    @Test
    void setAllCostsWhatTheSameEditsByHandDo() {
        List<Row> rows = new ArrayList<>(IntStream.range(0, 100)
                .mapToObj(i -> new Row("player-" + i, 1000 - i))
                .toList());
        desk.leaders.setAll(rows);
        Map<String, Integer> scores = new HashMap<>();
        IntStream.range(0, 1000).forEach(i -> scores.put("player-" + i, i));
        desk.scores.setAll(scores);
        world.settle();

        long byHand = bytesOf(() -> {
            desk.leaders.remove(99);
            desk.leaders.add(0, new Row("leader-1", 2000));
        });
        rows.addAll(0, List.of(new Row("leader-2", 2001), new Row("leader-1", 2000)));
        long bySetAll = bytesOf(() -> desk.leaders.setAll(rows.subList(0, 100)));
        scores.put("player-500", -1);
        long byMap = bytesOf(() -> desk.scores.setAll(scores));

        assertThat(bySetAll).isEqualTo(byHand).isBetween(15L, 35L);
        assertThat(byMap).isBetween(15L, 35L);
    }

    /** The bytes of events that an edit costs the client. */
    private long bytesOf(Runnable edit) {
        ReplicaStats stats = ((ClientRuntime) ada.client()).replica().stats();
        long before = stats.eventBytes();
        edit.run();
        world.settle();
        return stats.eventBytes() - before;
    }
}
