package io.throng.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.persistence.CheckpointFormat;
import io.throng.engine.internal.service.CheckpointFile;
import io.throng.engine.internal.world.GameWorld;
import io.throng.model.ActorTypes;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.ServerWorld;
import io.throng.model.WorldSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.agrona.IoUtil;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Checkpoints on a real disk. */
class HostCheckpointTest implements GameMode {
    static final class Tally extends MorpheusActor {
        final IntProperty wins = intProperty("wins", 0, 99).persistent();
    }

    @TempDir
    Path folder;

    private Path file;

    @Override
    public void declare(ActorTypes types) {
        types.gameState(Tally.class, Tally::new);
    }

    @BeforeEach
    void playOnce() {
        file = folder.resolve("saves/world.checkpoint");
        try (ThrongHost host = start()) {
            run(host, world -> world.gameState(Tally.class).wins.set(42));
        }
    }

    @Test
    void closingWritesWhatTheNextHostStartsFromAndAHalfWrittenDraftIsIgnored() throws IOException {
        Path draft = Files.writeString(Path.of(file + ".tmp"), "throng-checkpoint 1 9");

        assertThat(winsOfANewHost()).isEqualTo(42);
        assertThat(draft).doesNotExist();
    }

    @Test
    void aNewCheckpointNeverWritesIntoTheOldOne() throws IOException {
        byte[] before = Files.readAllBytes(file);
        try (var backup = Files.newInputStream(file)) {
            try (ThrongHost host = start()) {
                run(host, world -> world.gameState(Tally.class).wins.set(43));
            }

            assertThat(backup).hasBinaryContent(before);
        }
        assertThat(winsOfANewHost()).isEqualTo(43);
    }

    @Test
    void aLinkToTheFileStaysALink() throws IOException {
        Path real = file;
        file = Files.createSymbolicLink(folder.resolve("link"), real);
        try (ThrongHost host = start()) {
            run(host, world -> world.gameState(Tally.class).wins.set(43));
        }

        assertThat(file).isSymbolicLink();
        file = real;
        assertThat(winsOfANewHost()).isEqualTo(43);
    }

    @Test
    void twoHostsCannotShareAFile() {
        try (var unused = start()) {
            assertThatThrownBy(this::start).hasMessageContaining("another engine keeps its checkpoint");
        }
    }

    static Stream<Arguments> damage() {
        return Stream.of(
                damage("it is empty", text -> ""),
                damage("it does not start as a checkpoint", text -> "[actors]\n"),
                damage("a newer Throng wrote it in version 2", text -> text.replace("checkpoint 1 ", "checkpoint 2 ")),
                damage("its first line is damaged", text -> text.substring(0, 40)),
                damage("it is cut short", text -> text.substring(0, text.length() - 1)),
                damage("it is too long", text -> text + " "),
                damage("its checksum does not match", text -> text.replace(":42", ":43")),
                damage("not valid JSON", text -> resealed(text, "}\n", "\n")),
                damage("not an object with exactly", text -> resealed(text, "{\"world", "{\"extra\":1,\"world")),
                damage("of the world 'other', and this is 'default'", text -> resealed(text, "default", "other")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("damage")
    void aFileThatCannotBeTakenWholeIsRefusedAndUntouched(String cause, UnaryOperator<String> damage)
            throws IOException {
        String whole = Files.readString(file);
        Files.writeString(file, damage.apply(whole));

        assertThatThrownBy(this::start)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("world.checkpoint", cause);

        assertThat(Files.readString(file)).isEqualTo(damage.apply(whole));
        Files.writeString(file, whole);
        assertThat(winsOfANewHost()).isEqualTo(42);
    }

    @Test
    void aWriteThatFailsIsCountedAndTriedAgainWhileTheWorldGoesOn() throws IOException {
        byte[] before = Files.readAllBytes(file);
        try (ThrongHost host = start()) {
            Path obstacle = Files.createDirectories(Path.of(file + ".tmp", "in-the-way"));
            run(host, world -> world.ban("mallory", "spam"));
            await(() -> host.onServer(
                            world -> ((GameWorld) world).parts.counters.get(EngineCounter.CHECKPOINTS_FAILED) > 0)
                    .join());
            int tick = host.onServer(ServerWorld::tick).join();
            await(() -> host.onServer(ServerWorld::tick).join() > tick);
            assertThat(file).hasBinaryContent(before);

            Files.delete(obstacle);

            await(() ->
                    CheckpointFile.read(file, "default").orElseThrow().bans().equals(Map.of("mallory", "spam")));
        }
    }

    @Test
    void aCheckpointWhoseFolderIsDeletedIsWrittenAgainThoughNothingHasChanged() {
        try (var unused = start()) {
            IoUtil.delete(file.getParent().toFile(), false);
        }

        assertThat(winsOfANewHost()).isEqualTo(42);
    }

    @Test
    void aLastCheckpointThatFailsMakesClosingThrow() throws IOException {
        ThrongHost host = start();
        Files.createDirectories(Path.of(file + ".tmp", "in-the-way"));
        run(host, world -> world.gameState(Tally.class).wins.set(43));

        assertThatThrownBy(host::close)
                .hasMessageContainingAll("the last checkpoint did not reach", "world.checkpoint");
    }

    @Test
    void byDefaultAHostKeepsItsWorldInTheHomeFolder() {
        String home = System.setProperty("user.home", folder.toString());
        try {
            for (WorldSettings settings : List.of(
                    WorldSettings.STANDARD, WorldSettings.STANDARD.withoutCheckpoint(), WorldSettings.STANDARD)) {
                try (ThrongHost host = ThrongHost.start(this, settings)) {
                    run(
                            host,
                            world -> world.gameState(Tally.class)
                                    .wins
                                    .set(world.gameState(Tally.class).wins.get() + 1));
                }
            }
        } finally {
            System.setProperty("user.home", home);
        }

        file = folder.resolve(".throng/checkpoints/" + getClass().getName() + "-default.checkpoint");
        assertThat(winsOfANewHost()).isEqualTo(2);
    }

    private int winsOfANewHost() {
        try (ThrongHost host = start()) {
            return host.onServer(world -> world.gameState(Tally.class).wins.get())
                    .join();
        }
    }

    private ThrongHost start() {
        return ThrongHost.start(this, WorldSettings.STANDARD.withCheckpoint(file));
    }

    private static void run(ThrongHost host, Consumer<ServerWorld> code) {
        host.onServer(world -> {
                    code.accept(world);
                    return true;
                })
                .join();
    }

    private static Arguments damage(String cause, UnaryOperator<String> damage) {
        return Arguments.of(cause, damage);
    }

    private static String resealed(String file, String old, String replacement) {
        String body = file.substring(file.indexOf('\n') + 1).replace(old, replacement);
        return new String(CheckpointFormat.seal(body.getBytes(UTF_8)), UTF_8);
    }

    private static void await(BooleanSupplier isDone) {
        for (long endNs = System.nanoTime() + 60_000_000_000L;
                !isDone.getAsBoolean();
                LockSupport.parkNanos(2_000_000)) {
            assertThat(System.nanoTime()).as("waiting").isLessThan(endNs);
        }
    }
}
