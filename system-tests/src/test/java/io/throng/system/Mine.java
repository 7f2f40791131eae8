package io.throng.system;

import io.throng.model.ActorTypes;
import io.throng.model.ArrayProperty;
import io.throng.model.ClientRpc;
import io.throng.model.Condition;
import io.throng.model.Connection;
import io.throng.model.Disposable;
import io.throng.model.Drive;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.MapProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.MulticastRpc;
import io.throng.model.NamedTimer;
import io.throng.model.Property;
import io.throng.model.Reply;
import io.throng.model.ServerRequest;
import io.throng.model.ServerRpc;
import io.throng.model.ServerWorld;
import io.throng.model.Takeover;
import io.throng.testkit.TestWorld;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A game that can be taken over, and that has some of every kind of state. */
class Mine implements GameMode {
    /** The two ways in which a world changes its engine. */
    enum Swap {
        HANDOVER(TestWorld::handOver),
        CRASH(TestWorld::crashEngine);

        @SuppressWarnings("ImmutableEnumChecker")
        private final Consumer<TestWorld> action;

        Swap(Consumer<TestWorld> action) {
            this.action = action;
        }

        void on(TestWorld world) {
            action.accept(world);
        }
    }

    record Pedal(int speed) {}

    static final class Miner extends MorpheusActor {
        @Disposable
        final List<Integer> heard = new ArrayList<>();

        final Movement movement = movement().clientAuthority().attachable();
        final Property<String> motto = stringProperty("motto", 32).clientAuthority();
        final ArrayProperty<Integer> dug =
                arrayProperty("dug", Integer.class, 10_000).serverOnly();
        final IntProperty gold = intProperty("gold", 0, 100_000);
        final ClientRpc<Integer> echo = clientRpc("echo", Integer.class, heard::add);
        final ServerRpc<Integer> dig = serverRpc("dig", Integer.class, this::onDig);
        final ServerRequest<Integer, Integer> assay = serverRequest(
                "assay",
                Integer.class,
                Integer.class,
                (Integer ore, Reply<Integer> reply) ->
                        serverWorld().offload("assay", () -> 2 * ore, reply::send, failure -> {}));

        private void onDig(int number) {
            dug.add(number);
            gold.set(gold.get() + 1);
            echo.call(number);
        }
    }

    static final class Cart extends MorpheusActor {
        @Disposable
        final List<Integer> heard = new ArrayList<>();

        @Disposable
        final List<String> hooks = new ArrayList<>();

        final Movement movement = movement().attachable();
        final IntProperty load = intProperty("load", 0, 1000).persistent();
        final Property<String> plan = stringProperty("plan", 32).only(Condition.GROUP);
        final IntProperty wear = intProperty("wear", 0, 1000).serverOnly().persistent();
        final MapProperty<String, Integer> ledger = mapProperty("ledger", String.class, Integer.class, 100);
        final ArrayProperty<Integer> rungAt =
                arrayProperty("rungAt", Integer.class, 1000).serverOnly();
        final NamedTimer bell = namedTimer("bell", () -> rungAt.add(world().tick()));
        final MulticastRpc<Integer> shout =
                multicastRpc("shout", Integer.class, heard::add).toEveryone();
        final MulticastRpc<Integer> whisper =
                multicastRpc("whisper", Integer.class, heard::add).toGroup();

        @Override
        protected void beginPlay() {
            hooks.add("beginPlay");
        }

        @Override
        protected void tookOver(Takeover takeover) {
            hooks.add("tookOver");
        }

        @Override
        protected void endPlay() {
            hooks.add("endPlay");
        }
    }

    static final class Drill extends MorpheusActor {
        final Movement movement = movement();
        final Drive<Pedal> drive =
                drive(new Pedal(0), (pedal, seconds) -> movement.moveTo(movement.x() + pedal.speed() * seconds, 0, 0));
    }

    static final class Pouch extends MorpheusActor {
        final ArrayProperty<Integer> gems = arrayProperty("gems", Integer.class, 100);

        Pouch() {
            ownerOnly();
        }
    }

    @Disposable
    final List<String> hooks = new ArrayList<>();

    @Disposable
    BiConsumer<ServerWorld, Takeover> onTakeover = (world, takeover) -> {};

    @Override
    public void declare(ActorTypes types) {
        types.player(Miner.class, Miner::new)
                .add(Cart.class, Cart::new)
                .add(Drill.class, Drill::new)
                .add(Pouch.class, Pouch::new);
    }

    @Override
    public boolean canBeTakenOver() {
        return true;
    }

    @Override
    public void start(ServerWorld world) {
        hooks.add("start");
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
    public void tookOver(ServerWorld world, Takeover takeover) {
        hooks.add(takeover.wasPlanned() ? "handed over" : "taken over");
        onTakeover.accept(world, takeover);
    }
}
