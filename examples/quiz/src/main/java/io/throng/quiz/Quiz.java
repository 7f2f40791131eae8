package io.throng.quiz;

import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.Disposable;
import io.throng.model.GameMode;
import io.throng.model.ServerWorld;
import io.throng.model.Takeover;
import io.throng.model.Vector3;
import io.throng.quiz.Accounts.Account;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** A quiz show: players answer by walking into a zone, win coins and spend them on hats. Each world is the lobby or the studio. */
public final class Quiz implements GameMode {
    /** The data in the token of someone who only watches. */
    static final String SPECTATOR = "spectator";

    private final Accounts accounts = new Accounts();

    /** Each engine is given its own. */
    @Disposable
    private final Function<Settings, Optional<BinaryOperator<String>>> neighbour;

    public Quiz() {
        this(Door::tokens);
    }

    /** @param neighbour gives what makes the other world's tokens from a player's id and data, if there is another world */
    Quiz(Function<Settings, Optional<BinaryOperator<String>>> neighbour) {
        this.neighbour = neighbour;
    }

    @Override
    public void declare(ActorTypes types) {
        types.gameState(Show.class, () -> new Show(accounts))
                .player(Contestant.class, Contestant::new)
                .add(Payment.class, Payment::new)
                .add(Zone.class, Zone::new)
                .add(Mascot.class, Mascot::new);
    }

    @Override
    public String clientVersion() {
        return "2";
    }

    @Override
    public Optional<Record> defaultSettings() {
        return Optional.of(Settings.DEFAULT);
    }

    @Override
    public Optional<String> levelFile() {
        return Optional.of("maps.toml");
    }

    @Override
    public boolean canBeTakenOver() {
        return true;
    }

    @Override
    public void start(ServerWorld world) {
        Settings settings = world.settings(Settings.class);
        Show show = world.gameState(Show.class);
        try {
            Path file = settings.database().isPresent()
                    ? settings.database().get()
                    : Files.createTempDirectory("throng-quiz-").resolve("accounts");
            show.databaseFile.set(file.toAbsolutePath().toString());
            show.isDatabaseTemporary.set(settings.database().isEmpty());
            accounts.keepIn(file);
            show.leaders.setAll(accounts.leaders());
        } catch (IOException | SQLException e) {
            throw new IllegalStateException("cannot open the accounts; check the setting 'database'", e);
        }
        world.load(settings.map().label());
        Mascot.spawnParade(world);
        show.prices.setAll(new EnumMap<>(Shop.PRICES));
        if (settings.map() == Settings.Place.STUDIO) {
            show.quizmaster.start();
        }
        setUpEngine(world);
    }

    /** The world stands still meanwhile, and the old engine may have hung with the database open, so this does not wait to connect. */
    @Override
    public void tookOver(ServerWorld world, Takeover takeover) {
        accounts.keepIn(Path.of(world.gameState(Show.class).databaseFile.get()));
        setUpEngine(world);
    }

    @Override
    public void tick(ServerWorld world, double seconds) {
        Mascot.moveParade(world);
    }

    @Override
    public void admit(ServerWorld world, Admission request) {
        String id = request.playerId();
        if (world.settings(Settings.class).retiredVersions().contains(request.clientVersion())) {
            request.refuse("This version of the quiz is too old. Please update it.");
        } else if (request.playerData().equals(SPECTATOR)) {
            request.asSpectator().accept();
        } else {
            world.offload(Accounts.QUEUE, () -> accounts.load(id), request::accept, failure -> {
                Accounts.logFailure(failure);
                request.refuse("Your account cannot be read. Please try again later.");
            });
        }
    }

    @Override
    public void join(ServerWorld world, Connection player) {
        if (player.isSpectator()) {
            world.focus(player).viewFrom(Vector3.ZERO);
        } else {
            Contestant contestant = player.player(Contestant.class).orElseThrow();
            contestant.name.set(Contestant.nameOf(player.playerId()));
            contestant.apply(player.attachment(Account.class).orElseThrow());
            world.gameState(Show.class).quizmaster.onJoin(contestant);
        }
    }

    @Override
    public void travelRefused(ServerWorld world, Connection player, DisconnectReason reason, String detail) {
        player.player(Contestant.class).ifPresent(Door::turnBack);
    }

    @Override
    public void stop(ServerWorld world) {
        Show show = world.gameState(Show.class);
        boolean isTemporary = show.isDatabaseTemporary.get();
        // Payments that were waiting to be tried again get a last chance.
        show.ledger.send();
        world.offload(Accounts.QUEUE, () -> accounts.close(isTemporary), unused -> {}, Accounts::logFailure);
    }

    /** Sets up what is not part of the world, and so is not passed from one engine to the next. */
    private void setUpEngine(ServerWorld world) {
        Settings settings = world.settings(Settings.class);
        neighbour.apply(settings).ifPresent(tokens -> Door.open(world, tokens));
        if (settings.map() == Settings.Place.STUDIO) {
            world.gameState(Show.class).quizmaster.addRouteAndMetric();
        }
        readLeadersSoon(world);
    }

    /** Each reading is timed from the end of the last, so that they do not pile up while the database is slow. */
    private void readLeadersSoon(ServerWorld world) {
        world.disposableAfter(
                Duration.ofSeconds(2),
                () -> world.offload(
                        Accounts.QUEUE,
                        accounts::leaders,
                        leaders -> {
                            readLeadersSoon(world);
                            world.gameState(Show.class).leaders.setAll(leaders);
                        },
                        failure -> {
                            readLeadersSoon(world);
                            Accounts.logFailure(failure);
                        }));
    }
}
