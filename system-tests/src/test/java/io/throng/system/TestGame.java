package io.throng.system;

import io.throng.engine.internal.core.EngineSettings;
import io.throng.model.ActorTypes;
import io.throng.model.ArrayProperty;
import io.throng.model.BooleanProperty;
import io.throng.model.ClientRpc;
import io.throng.model.Condition;
import io.throng.model.Connection;
import io.throng.model.FloatProperty;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.MulticastRpc;
import io.throng.model.Property;
import io.throng.model.RotationAxes;
import io.throng.model.ServerRpc;
import io.throng.model.ServerWorld;
import io.throng.model.internal.settings.LevelSettings;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** A game with a little of everything, and a log of what each copy of an actor has been told. */
final class TestGame implements GameMode {
    static class Crate extends MorpheusActor {
        final Movement movement = movement(RotationAxes.YAW_PITCH_ROLL);
        final IntProperty far = intProperty("far", -5, 1_000_000).level(Level.BACKGROUND);
        final BooleanProperty lit = booleanProperty("lit").level(Level.BACKGROUND);
        final FloatProperty middle = floatProperty("middle").level(Level.MIDGROUND);
        final IntProperty near = intProperty("near", 0, 1_000_000);
        final Property<String> label = stringProperty("label", 50_000);
        final IntProperty secret = intProperty("secret", 0, 1_000_000).only(Condition.OWNER_ONLY);
        final ArrayProperty<Integer> history = arrayProperty("history", Integer.class, 100);
        final List<String> log = new ArrayList<>();
        final MulticastRpc<String> ring = multicastRpc("ring", String.class, log::add);
        final ServerRpc<String> knock =
                serverRpc("knock", String.class, this::onKnock).anyClient();

        private void onKnock(String text) {
            log.add(text + " from " + caller().map(Connection::playerId).orElse("the server"));
        }

        @Override
        protected void beginPlay() {
            log.add("begin " + far.get());
        }

        @Override
        protected void endPlay() {
            log.add("end");
        }
    }

    static final class Avatar extends MorpheusActor {
        final Movement movement = movement().clientAuthority();
        final FloatProperty aim = floatProperty("aim").clientAuthority().level(Level.BACKGROUND);
        final Property<String> status = stringProperty("status", 3000).clientAuthority();
        final IntProperty health = intProperty("health", 0, 100).initial(100);
        final List<Integer> asked = new ArrayList<>();
        final List<Integer> answered = new ArrayList<>();
        final ClientRpc<Integer> answer = clientRpc("answer", Integer.class, answered::add);
        final ServerRpc<Integer> ask = serverRpc("ask", Integer.class, number -> {
            asked.add(number);
            answer.call(number);
        });
        final ServerRpc<Float> explode = serverRpc("explode", Float.class, power -> {
            throw new IllegalStateException("a bug in the game");
        });
        private final LongConsumer onBegin;

        Avatar(LongConsumer onBegin) {
            this.onBegin = onBegin;
        }

        @Override
        protected void beginPlay() {
            onBegin.accept(id());
        }
    }

    /** Reports to the game that it belongs to, since a client may never get to look at it. */
    final class Letter extends MorpheusActor {
        final ClientRpc<String> read = clientRpc("read", String.class, lettersRead::add);
    }

    static final class Key extends MorpheusActor {
        final ArrayProperty<Integer> turns = arrayProperty("turns", Integer.class, 10_000);

        Key() {
            ownerOnly();
        }
    }

    static final class Board extends MorpheusActor {
        final IntProperty score = intProperty("score", 0, 1000);

        Board() {
            minimumLevel(Level.FOREGROUND);
        }
    }

    /** So wide that a page or a block of them needs several packets. */
    static final class Dashboard extends MorpheusActor {
        final Movement movement = movement();
        final List<FloatProperty> dials = IntStream.range(0, 100)
                .mapToObj(i -> floatProperty("dial" + i).level(i < 20 ? Level.BACKGROUND : Level.FOREGROUND))
                .toList();
    }

    final List<String> lettersRead = new ArrayList<>();
    final List<String> left = new ArrayList<>();
    LongConsumer onAvatarBegins = id -> {};
    Consumer<ServerWorld> onTick = world -> {};

    /** The standard profile with 3 foreground and 10 midground places, so that small worlds have every level. */
    static ReplicationSettings small(int budgetKbps) {
        return new ReplicationSettings(
                30,
                new LevelSettings(Level.FOREGROUND, 3, 30, 1, 8),
                new LevelSettings(Level.MIDGROUND, 10, 10, 8, 5),
                new LevelSettings(Level.BACKGROUND, 0, 2, 32, 4),
                4,
                budgetKbps);
    }

    Simulation simulate() {
        return new Simulation(this, new EngineSettings(small(500)), 1);
    }

    /** Crates 10 m apart along x, from 10 m. */
    static List<Crate> row(Simulation simulation, int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> simulation.server().spawn(Crate.class, crate -> crate.movement.moveTo(10 * i, 0, 0)))
                .toList();
    }

    static Avatar onServer(Simulation simulation, SimClient client) {
        return (Avatar) simulation.server().find(client.own(Avatar.class).id()).orElseThrow();
    }

    @Override
    public void declare(ActorTypes types) {
        types.add(Crate.class, Crate::new)
                .add(Avatar.class, () -> new Avatar(id -> onAvatarBegins.accept(id)))
                .add(Letter.class, Letter::new)
                .add(Board.class, Board::new)
                .add(Key.class, Key::new)
                .add(Dashboard.class, Dashboard::new);
    }

    @Override
    public void join(ServerWorld world, Connection player) {
        if (player.playerId().equals("cursed")) {
            throw new IllegalStateException("a bug in the game");
        }
        world.spawn(Avatar.class, player, avatar -> avatar.status.set(player.playerId()));
    }

    @Override
    public void leave(ServerWorld world, Connection player) {
        left.add(player.playerId());
    }

    @Override
    public void tick(ServerWorld world, double seconds) {
        onTick.accept(world);
    }
}
