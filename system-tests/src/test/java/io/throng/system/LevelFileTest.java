package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.MorpheusActor;
import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.Vector3;
import io.throng.model.World;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LevelFileTest {
    private static final String LEVEL = """
            version = 1

            [actors.hall]
            type = "Shelf"
            position = [1, 2.5, 0]
            yaw = 90
            scale = [1, 1, 3]

            [actors.hall.properties]
            tag = 7
            label = "Große Halle"
            stamp = "c0ffee"
            planks = [{ wood = "PINE", length = 2 }, ["OAK", 0.5]]
            neighbours = ["porch", ""]
            back.pins = 5
            key = "porch/front"

            [actors.porch]
            type = "Shelf"
            owner = "hall"

            [sublevels.attic]
            loaded = true

            [sublevels.cellar.actors.rack]
            type = "Shelf"
            properties.neighbours = ["hall"]
            """;

    @TempDir
    Path folder;

    private final Yard server = new Yard();
    private final Yard hers = new Yard();

    @Test
    void startupActorsHaveTheirValuesAndNamesOnBothSidesAsTheyBeginPlay() throws IOException {
        List<String> seen = new ArrayList<>();
        server.onShelfBegins = shelf -> seen.add(
                shelf.startupName().orElseThrow() + " " + shelf.key.get().isPresent());
        hers.onShelfBegins = server.onShelfBegins;
        TestWorld world = start(LEVEL);
        TestClient alice = hers.join(world);

        assertThat(seen).containsExactly("hall true", "porch false", "hall true", "porch false");
        for (World side : List.of(world.server(), alice.world())) {
            Yard.Shelf hall = side.startupActor("hall", Yard.Shelf.class).orElseThrow();
            Yard.Shelf porch = side.startupActor("porch", Yard.Shelf.class).orElseThrow();
            assertThat(hall.movement.pose()).isEqualTo(new Pose(new Vector3(1, 2.5, 0), new Rotation(90, 0, 0)));
            assertThat(hall.scale.get()).isEqualTo(new Vector3(1, 1, 3));
            assertThat(hall.label.get()).isEqualTo("Große Halle");
            assertThat(hall.stamp.get()).asHexString().isEqualTo("C0FFEE");
            assertThat(hall.planks)
                    .containsExactly(new Yard.Plank(Yard.Wood.PINE, 2), new Yard.Plank(Yard.Wood.OAK, 0.5f));
            assertThat(hall.neighbours.asList()).isEqualTo(List.of(Optional.of(porch), Optional.empty()));
            assertThat(hall.back.pins.get()).isEqualTo(5);
            assertThat(hall.key.get()).contains(porch.front);
            assertThat(side.actors(MorpheusActor.class)).hasSize(4).hasSize(side.actorCount());
            assertThat(side.sublevels()).containsExactly("attic");
            assertThat(side.startupActor("rack", Yard.Shelf.class)).isEmpty();
        }
        assertThat(world.server()
                        .startupActor("porch", Yard.Shelf.class)
                        .orElseThrow()
                        .owner())
                .isEqualTo(world.server().startupActor("hall", MorpheusActor.class));
    }

    @Test
    void aSublevelComesAndGoesAndClientsAreTold() throws IOException {
        TestWorld world = start(LEVEL);
        TestClient alice = hers.join(world);

        world.server().load("cellar");
        world.server().load("cellar");
        world.settle();
        Yard.Shelf first = alice.world().startupActor("rack", Yard.Shelf.class).orElseThrow();
        assertThat(world.join().world().sublevels()).containsExactly("attic", "cellar");
        world.server().unload("cellar");
        world.server().load("cellar");
        world.settle();
        assertThat(first.isAlive()).isFalse();
        assertThat(alice.world().startupActor("rack", Yard.Shelf.class)).isPresent();
        world.server().unload("cellar");
        world.settle();

        assertThat(alice.world().startupActor("rack", Yard.Shelf.class)).isEmpty();
        assertThat(hers.log)
                .containsExactly(
                        "loaded attic with 2 shelves",
                        "loaded cellar with 3 shelves",
                        "unloaded cellar",
                        "loaded cellar with 3 shelves",
                        "unloaded cellar");
        assertThatThrownBy(() -> world.server().load("roof")).hasMessageContainingAll("roof", "[attic, cellar]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            version = 1 | version = 2 | line 1: version is 2; use 1
            yaw = 90 | yaw = "east" | line 6: actors.hall.yaw is "east"; use a finite number
            yaw = 90 | yaw = nan | line 6: actors.hall.yaw is NaN
            yaw = 90 | pitch = 9 | line 6: actors.hall.pitch cannot be set
            yaw = 90 | yah = 90 | line 6: actors.hall.yah is not known
            yaw = 90 | yaw = 90 degrees | line 6: this is not TOML
            yaw = 90 | yaw = 2026-13-45 | line 6: this is not TOML
            yaw = 90 | type = "Gem" | line 6: this is not TOML (Duplicate key)
            [1, 2.5, 0] | [1, 2.5] | line 5: actors.hall.position is [1, 2.5]; use [x, y, z]
            [1, 2.5, 0] | [1, 2.5, 0 | line 5: this is not TOML
            [1, 2.5, 0] | [1,~  1e99,~  0] | line 5: actors.hall.position is out of range
            [1, 1, 3] | [1, 1, 301] | line 7: actors.hall.scale[2] is 301; use a number from -300.0 to 300.0
            tag = 7 | tag = -7 | line 10: actors.hall.properties.tag is -7; use a whole number from 0 to 1000000
            tag = 7 | tag = 1000000000000000042 | line 10: actors.hall.properties.tag is 1000000000000000042
            tag = 7 | serial = 9223372036854775808 | line 10: actors.hall.properties.serial is 9223372036854775808
            tag = 7 | tag = 7.5 | line 10: actors.hall.properties.tag is 7.5
            tag = 7 | tug = 7 | line 10: actors.hall.properties.tug is not a property of Shelf
            "Große Halle" | 2026-12-25 | line 11: actors.hall.properties.label is 2026-12-25; use text
            "c0ffee" | "coffee" | line 12: actors.hall.properties.stamp is "coffee"; use pairs of hexadecimal
            "PINE" | "ELM" | line 13: actors.hall.properties.planks[0].wood is "ELM"; use one of [OAK, PINE]
            , length = 2 | `` | line 13: actors.hall.properties.planks[0].length is missing
            ["OAK", 0.5] | ["OAK", 1], ["OAK", 1] | use at most 2 elements
            ["porch", ""] | ["rack"] | line 14: actors.hall.properties.neighbours[0] is "rack"; use the name of an actor of the level itself
            back.pins | back.pegs | line 15: actors.hall.properties.back.pegs is not a property
            porch/front | porch/side | line 16: actors.hall.properties.key is "porch/side"; use the name of a Lock
            type = "Shelf"~owner | type = "Gem"~owner | line 14: actors.hall.properties.neighbours[0] is "porch"; use the name of a Shelf
            type = "Shelf"~owner | owner | line 18: actors.porch.type is missing; give one of [Walker, Weather, Shelf, Gem, Beacon]
            type = "Shelf"~owner | type = "Weather"~owner | line 19: actors.porch.type is the game state
            owner = "hall" | owner = "porch" | line 20: actors.porch.owner makes the actor own itself
            [actors.porch] | [actors.hall] | line 18: this is not TOML
            [actors.porch] | [actors."a\\nb"] | line 18: actors."a\\nb" needs a name
            loaded = true | loaded = "yes" | line 23: sublevels.attic.loaded is "yes"; use true or false
            actors.rack] | actors.hall] | line 25: sublevels.cellar.actors.hall has the same name as actors.hall
            """)
    void aMistakeIsRefusedWithItsLine(String right, String wrong, String message) {
        assertThatThrownBy(() -> start(LEVEL.replace(right.replace('~', '\n'), wrong.replace('~', '\n'))))
                .hasMessageStartingWith(folder.resolve("level.toml") + ", line ")
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            longs = {
                Long.MAX_VALUE,
                Long.MIN_VALUE,
                1234567890123456789L,
                -1_000_000_000_000_000_000L,
                1_000_000_000_000_000_000L,
                -5
            })
    void aLongIsExactAndTheSameDigitsInTextAreLeftAlone(long serial) throws IOException {
        TestWorld world = start(LEVEL.replace("tag = 7", "serial = " + serial).replace("Große Halle", "no. " + serial));

        Yard.Shelf hall = world.server().startupActor("hall", Yard.Shelf.class).orElseThrow();
        assertThat(hall.serial.get()).isEqualTo(serial);
        assertThat(hall.label.get()).isEqualTo("no. " + serial);
    }

    @Test
    void aByteOrderMarkAndWindowsLineEndsAreFine() throws IOException {
        assertThat(start("\uFEFF" + LEVEL.replace("\n", "\r\n")).server().actors(Yard.Shelf.class))
                .hasSize(2);
    }

    @Test
    void aFileThatCannotBeReadSaysWhy() throws IOException {
        Path latin = Files.write(folder.resolve("latin.toml"), LEVEL.getBytes(StandardCharsets.ISO_8859_1));

        assertThatThrownBy(() -> TestWorld.of(Yard::new, Yard.SMALL.withLevelFile(latin)))
                .hasMessageContaining("line 11: this is not UTF-8");
        assertThatThrownBy(() -> TestWorld.of(Yard::new, Yard.SMALL.withLevelFile(folder.resolve("none"))))
                .hasMessageContaining("cannot read the level file");
    }

    private TestWorld start(String text) throws IOException {
        Iterator<Yard> games =
                Stream.concat(Stream.of(server), Stream.generate(Yard::new)).iterator();
        return TestWorld.of(
                games::next, Yard.SMALL.withLevelFile(Files.writeString(folder.resolve("level.toml"), text)));
    }
}
