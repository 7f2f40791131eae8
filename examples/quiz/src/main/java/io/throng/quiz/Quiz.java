package io.throng.quiz;

import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.GameMode;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import io.throng.quiz.Accounts.Account;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** A quiz show: players answer by walking into a zone, win coins and spend them on hats. Each world is the lobby or the studio. */
public final class Quiz implements GameMode {
    /** The data in the token of someone who only watches. */
    static final String SPECTATOR = "spectator";

    private final Accounts accounts = new Accounts();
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
        types.gameState(Show.class, Show::new)
                .player(Contestant.class, () -> new Contestant(accounts))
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
    public void start(ServerWorld world) {
        Settings settings = world.settings(Settings.class);
        accounts.open(settings.database());
        world.load(settings.map().label());
        Mascot.spawnParade(world);
        neighbour.apply(settings).ifPresent(tokens -> Door.open(world, tokens));

        Show show = world.gameState(Show.class);
        show.prices.setAll(Shop.PRICES);
        world.every(
                Duration.ofSeconds(2),
                () -> world.offload(Accounts.QUEUE, accounts::leaders, show.leaders::setAll, Accounts::logFailure));

        if (settings.map() == Settings.Place.STUDIO) {
            new Quizmaster(world, accounts).start();
        }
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
        }
    }

    @Override
    public void travelRefused(ServerWorld world, Connection player, DisconnectReason reason, String detail) {
        player.player(Contestant.class).ifPresent(Door::turnBack);
    }

    @Override
    public void stop(ServerWorld world) {
        world.offload(Accounts.QUEUE, accounts::close, unused -> {}, Accounts::logFailure);
    }
}
