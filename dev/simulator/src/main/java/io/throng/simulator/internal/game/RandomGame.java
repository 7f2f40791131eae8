package io.throng.simulator.internal.game;

import io.throng.client.Disconnect;
import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.GameMode;
import io.throng.model.ServerWorld;
import io.throng.model.World;
import io.throng.simulator.internal.editions.Edition;
import java.time.Duration;

/** One side's game mode. It decides nothing: a player's id is its account, and its token's {@link #data} has the rest. */
public final class RandomGame implements GameMode {
    public static final String UNWELCOME = "unwelcome";

    public static final String SPECTATOR = "spectator";

    private final int side;
    private final Edition edition;
    private final Witness witness;

    public RandomGame(int side, Witness witness) {
        this(side, witness, Edition.SERVERS);
    }

    public RandomGame(int side, Witness witness, Edition edition) {
        this.edition = edition;
        this.side = side;
        this.witness = witness;
    }

    @Override
    public void declare(ActorTypes types) {
        types.player(Pawn.class, () -> new Pawn(side, witness))
                .gameState(Board.class, () -> new Board(side, witness))
                .add(Crate.class, () -> new Crate(side, witness))
                .add(Drone.class, () -> new Drone(side, witness))
                .add(Kart.class, () -> new Kart(side, witness))
                .add(Gem.class, () -> new Gem(side, witness))
                .add(Beacon.class, () -> new Beacon(side, witness))
                .add(Prop.class, () -> new Prop(side, witness))
                .add(Litter.class, () -> new Litter(side, witness))
                .add(Wardrobe.class, () -> new Wardrobe(side, witness, edition))
                .add(Visitor.class, Visitor::new);
    }

    @Override
    public String clientVersion() {
        return edition.version();
    }

    @Override
    public void admit(ServerWorld world, Admission request) {
        witness.onAdmit(sideOf(request.playerData()), request.clientVersion());
        answer(world, request);
    }

    /** Does as the token's {@link #data} says. */
    static void answer(ServerWorld world, Admission request) {
        String admission = request.playerData().substring(request.playerData().indexOf(' ') + 1);
        switch (admission) {
            case UNWELCOME -> request.refuse(UNWELCOME);
            case SPECTATOR -> request.asSpectator().accept();
            case "0" -> request.accept();
            default -> world.after(Duration.ofMillis(Integer.parseInt(admission)), request::accept);
        }
    }

    @Override
    public void join(ServerWorld world, Connection player) {
        witness.onJoin(sideOf(player), player);
    }

    @Override
    public void leave(ServerWorld world, Connection player) {
        witness.onLeave(sideOf(player));
    }

    @Override
    public void travelRefused(ServerWorld world, Connection player, DisconnectReason reason, String detail) {
        witness.onTravelRefused(sideOf(player), new Disconnect(reason, detail));
    }

    @Override
    public void joined(World world) {
        if (world.actors(Visitor.class).isEmpty()) {
            witness.onJoined(side);
        }
    }

    @Override
    public void tick(ServerWorld world, double seconds) {
        witness.onServerTick();
    }

    /** {@code admission} is {@link #UNWELCOME}, {@link #SPECTATOR}, or the milliseconds that it takes. */
    public static String data(int player, String admission) {
        return player + " " + admission;
    }

    /** On the server. */
    static int sideOf(Connection player) {
        return sideOf(player.playerData());
    }

    private static int sideOf(String data) {
        return Integer.parseInt(data.substring(0, data.indexOf(' ')));
    }
}
