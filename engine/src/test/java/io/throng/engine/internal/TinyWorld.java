package io.throng.engine.internal;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.counters.Counter;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.levels.LevelText;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.engine.internal.world.GameWorld;
import io.throng.engine.internal.world.WorldParts;
import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.ClientRpc;
import io.throng.model.Connection;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.MulticastRpc;
import io.throng.model.Property;
import io.throng.model.ServerRpc;
import io.throng.model.ServerWorld;
import io.throng.model.internal.admission.Attempt;
import io.throng.model.internal.admission.Ticket;
import io.throng.model.internal.settings.GameSettings;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.settings.WorldLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A real world with a very small game, at 30 ticks a second. The test stands in for the gateway: it ticks the world, hands
 * it clients' messages, and reads what it publishes.
 */
public class TinyWorld implements GameMode {
    public static final ReplicationSettings SETTINGS = Profile.STANDARD.settings();

    /** A shared actor that the server writes. */
    public static final class Crate extends MorpheusActor {
        public final Movement movement = movement().rewindable().attachable();
        public final IntProperty coins = intProperty("coins", 0, 1000).persistent();
        public final Property<String> label = stringProperty("label", 32);
        public final ServerRpc<Integer> open = serverRpc("open", Integer.class, coins::set);
        public final ClientRpc<Integer> whisper = clientRpc("whisper", Integer.class, unused -> {});
        public final MulticastRpc<Integer> creak = multicastRpc("creak", Integer.class, unused -> {});
        public final MulticastRpc<Integer> explode =
                multicastRpc("explode", Integer.class, unused -> {}).toEveryone();
    }

    /** Each player's actor. The game refuses a speed over 10 and a negative score. */
    public static final class Pawn extends MorpheusActor {
        public final List<Integer> scores = new ArrayList<>();
        public final IntProperty speed =
                intProperty("speed", 0, 100).clientAuthority().vet((before, after) -> after <= 10);
        public final IntProperty health = intProperty("health", 0, 100);
        public final ServerRpc<Integer> score =
                serverRpc("score", Integer.class, scores::add).vet((points, caller) -> points >= 0);
    }

    /** A private actor. */
    public static final class Wallet extends MorpheusActor {
        public final IntProperty coins = intProperty("coins", 0, 1000);

        public Wallet() {
            ownerOnly();
        }
    }

    /** The hooks that have run, such as "join alice". */
    public final List<String> hooks = new ArrayList<>();

    public final RecordingRoute route = new RecordingRoute();
    public final GameWorld server;
    public final WorldParts parts;
    public Consumer<Admission> onAdmit = Admission::accept;
    public Runnable onTick = () -> {};

    private int lastToken;

    public TinyWorld() {
        this(WorldLimits.DEFAULT, "");
    }

    public TinyWorld(WorldLimits limits, String level) {
        server = new GameWorld(
                this,
                new LevelText("level.toml", level),
                SETTINGS,
                TransferSettings.DEFAULT,
                limits,
                GameSettings.NONE,
                work -> {},
                0);
        parts = server.parts;
        server.loop.start();
    }

    @Override
    public void declare(ActorTypes types) {
        types.add(Crate.class, Crate::new).add(Wallet.class, Wallet::new).player(Pawn.class, Pawn::new);
    }

    @Override
    public void admit(ServerWorld world, Admission request) {
        onAdmit.accept(request);
    }

    @Override
    public void join(ServerWorld world, Connection player) {
        hooks.add("join " + player.playerId());
    }

    @Override
    public void leave(ServerWorld world, Connection player) {
        hooks.add("leave " + player.playerId());
    }

    @Override
    public void tick(ServerWorld world, double seconds) {
        onTick.run();
    }

    /** Runs a tick, and returns what it published. */
    public Published tick() {
        var out = new DownlinkWriter();
        server.loop.tick(out);
        return new Published(out);
    }

    public void ticks(int count) {
        for (int i = 0; i < count; i++) {
            tick();
        }
    }

    public Crate crate() {
        return server.spawn(Crate.class);
    }

    /** The engine's record of a live actor. */
    public ServerActor recordOf(MorpheusActor actor) {
        return parts.actors.findLive(actor.id());
    }

    /** Has a player arrive with a token of its own. The connection is returned even if it is refused. */
    public ClientConnection connect(String playerId) {
        return connect(new Ticket(++lastToken, parts.limits.name(), playerId, "", Attempt.ONLY));
    }

    public ClientConnection connect(Ticket ticket) {
        parts.connections.admit(route, 1, ticket);
        return route.newest;
    }

    public static Pawn pawnOf(Connection player) {
        return player.player(Pawn.class).orElseThrow();
    }

    /** Hands the engine one message from a client. */
    public void input(ClientConnection client, byte[] message) {
        parts.inputs.onInput(route, client.id(), new BitReader().wrap(message));
    }

    public long count(Counter counter) {
        return parts.counters.get(counter);
    }
}
