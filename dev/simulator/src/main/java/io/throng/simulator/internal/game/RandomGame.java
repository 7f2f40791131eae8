package io.throng.simulator.internal.game;

import io.throng.client.Disconnect;
import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.Disposable;
import io.throng.model.GameMode;
import io.throng.model.ServerWorld;
import io.throng.model.Takeover;
import io.throng.model.World;
import io.throng.simulator.internal.editions.Edition;
import java.time.Duration;

/** One side's game mode. It decides nothing: a player's id is its account, and its token's {@link #data} has the rest. */
@Disposable
public final class RandomGame implements GameMode {
    public static final String UNWELCOME = "unwelcome";

    public static final String SPECTATOR = "spectator";

    private final int side;
    private final Edition edition;
    private final Witness witness;
    private final Build build;

    public RandomGame(int side, Witness witness) {
        this(side, witness, Edition.SERVERS);
    }

    public RandomGame(int side, Witness witness, Edition edition) {
        this(side, witness, edition, Build.FIRST);
    }

    /** For an engine. */
    public RandomGame(Witness witness, Build build) {
        this(Witness.SERVER, witness, build == Build.MISMATCHED ? Edition.INCOMPATIBLE : Edition.SERVERS, build);
    }

    private RandomGame(int side, Witness witness, Edition edition, Build build) {
        this.build = build;
        this.edition = edition;
        this.side = side;
        this.witness = witness;
    }

    @Override
    public void declare(ActorTypes types) {
        if (build.isExtended()) {
            types.add(Addition.class, Addition::new);
        }
        types.player(Pawn.class, () -> new Pawn(side, witness, build))
                .gameState(Board.class, () -> new Board(side, witness, build))
                .add(Crate.class, () -> new Crate(side, witness, build))
                .add(Drone.class, () -> new Drone(side, witness, build))
                .add(Kart.class, () -> new Kart(side, witness, build))
                .add(Gem.class, () -> new Gem(side, witness, build))
                .add(Beacon.class, () -> new Beacon(side, witness, build))
                .add(Prop.class, () -> new Prop(side, witness, build))
                .add(Litter.class, () -> new Litter(side, witness, build))
                .add(Wardrobe.class, () -> new Wardrobe(side, witness, build, edition))
                .add(Visitor.class, Visitor::new);
    }

    @Override
    public boolean canBeTakenOver() {
        return build != Build.MORTAL;
    }

    @Override
    public void tookOver(ServerWorld world, Takeover takeover) {
        witness.onTookOver(world, takeover);
        if (build == Build.THROWING && takeover.wasPlanned()) {
            throw new Wardrobe.Breakage();
        }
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
            default -> world.disposableAfter(Duration.ofMillis(Integer.parseInt(admission)), request::accept);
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
    public static int sideOf(Connection player) {
        return sideOf(player.playerData());
    }

    private static int sideOf(String data) {
        return Integer.parseInt(data.substring(0, data.indexOf(' ')));
    }
}
