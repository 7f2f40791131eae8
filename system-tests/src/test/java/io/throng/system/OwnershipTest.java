package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.engine.internal.core.EngineSettings;
import io.throng.model.ActorTypes;
import io.throng.model.BooleanProperty;
import io.throng.model.ClientRpc;
import io.throng.model.Component;
import io.throng.model.Condition;
import io.throng.model.FloatProperty;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Property;
import io.throng.model.ServerRpc;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OwnershipTest implements GameMode {
    static final class Lock extends Component {
        final List<String> log = new ArrayList<>();
        final IntProperty code = intProperty("code", 0, 9999).initial(1).only(Condition.OWNER_ONLY);
        final ServerRpc<Integer> open = serverRpc(
                "open",
                Integer.class,
                tried -> log.add("opened by " + caller().orElseThrow().playerId()));
        final ClientRpc<String> alarm = clientRpc("alarm", String.class, text -> log.add(text));

        Lock(MorpheusActor actor, String name) {
            super(actor, name);
        }
    }

    static final class Thing extends MorpheusActor {
        final Movement movement = movement();
        final Lock door = new Lock(this, "door");
        final Lock boot = new Lock(this, "boot");
        final Property<String> secret = stringProperty("secret", 20).only(Condition.OWNER_ONLY);
        final BooleanProperty tagged = booleanProperty("tagged").only(Condition.SKIP_OWNER);
        final FloatProperty size = floatProperty("size").only(Condition.INITIAL_ONLY);
    }

    private final Simulation world = new Simulation(this, new EngineSettings(TestGame.small(500)), 1);
    private final SimClient alice = world.join("alice");
    private final SimClient bob = world.join("bob");
    private final Thing car = world.server().spawn(Thing.class, thing -> {
        thing.size.set(4);
        thing.secret.set("glovebox");
        thing.tagged.set(true);
        thing.door.code.set(1234);
    });
    private final Thing turret = world.server().spawn(Thing.class, thing -> thing.setOwner(car));

    @Override
    public void declare(ActorTypes types) {
        types.player(Thing.class, Thing::new);
    }

    @Test
    void possessingAVehicleMovesItAndAllItOwns() {
        car.setOwner(avatar(alice));
        world.settle();
        assertThat(turret.owningConnection().orElseThrow().playerId()).isEqualTo("alice");
        assertThat(owners(turret)).containsExactly(true, false);

        car.setOwner(avatar(bob));
        world.settle();
        assertThat(owners(turret)).containsExactly(false, true);

        car.clearOwner();
        world.settle();
        assertThat(owners(turret)).containsExactly(false, false);
        assertThat(turret.owner()).contains(car);
    }

    @Test
    void aNewOwnerGetsTheOwnerOnlyValuesAndTheOldOneLosesThem() {
        car.setOwner(avatar(alice));
        world.settle();
        assertThat(Stream.of(alice, bob).map(this::view)).containsExactly("glovebox 1234 false 4.0", " 1 true 4.0");

        car.setOwner(avatar(bob));
        car.door.code.set(42);
        world.settle();
        assertThat(Stream.of(alice, bob).map(this::view)).containsExactly(" 1 true 4.0", "glovebox 42 false 4.0");
    }

    @Test
    void ownershipSurvivesAResynchronisation() {
        car.setOwner(avatar(alice));
        world.settle();

        world.gateway(0).setDownlinkBlocked(true);
        car.setOwner(avatar(bob));
        world.run(Duration.ofMillis(200));
        world.gateway(0).breakLink();
        world.settle();

        assertThat(Stream.of(alice, bob).map(this::view)).containsExactly(" 1 true 4.0", "glovebox 1234 false 4.0");
    }

    @Test
    void anOwnedActorIsInItsOwnersForegroundHoweverFar() {
        car.movement.moveTo(900, 0, 0);
        IntStream.range(0, 20).forEach(i -> world.server().spawn(Thing.class));
        car.setOwner(avatar(alice));
        world.run(Duration.ofSeconds(3));

        assertThat(Stream.of(alice, bob).map(client -> client.replicaOf(car).level()))
                .containsExactly(Level.FOREGROUND, Level.BACKGROUND);
    }

    @Test
    void aComponentsCallsGoByItsActorsOwner() {
        car.setOwner(avatar(alice));
        world.settle();

        alice.replicaOf(turret).boot.open.call(7);
        turret.boot.alarm.call("beep");
        assertThatThrownBy(() -> bob.replicaOf(turret).boot.open.call(7))
                .hasMessageContaining("boot.open can be called only by");
        world.settle();

        assertThat(turret.boot.log).containsExactly("opened by alice");
        assertThat(turret.door.log).isEmpty();
        assertThat(alice.replicaOf(turret).boot.log).containsExactly("beep");
        assertThat(bob.replicaOf(turret).boot.log).isEmpty();
    }

    @Test
    void aDisconnectReleasesWhatItOwned() {
        car.setOwner(avatar(alice));
        world.settle();

        alice.client().close();
        world.settle();

        assertThat(car.isAlive()).isTrue();
        assertThat(car.owner()).isEmpty();
        assertThat(turret.owningConnection()).isEmpty();
    }

    @Test
    void mistakesAreRefusedAndChangeNothing() {
        world.settle();

        assertThatThrownBy(() -> car.setOwner(turret)).hasMessageContaining("would own itself");
        assertThatThrownBy(() -> alice.replicaOf(car).clearOwner()).hasMessageContaining("server");
        assertThatThrownBy(() -> car.size.set(5)).hasMessageContaining("only at spawn");
        assertThatThrownBy(() -> new Lock(car, "late"))
                .hasMessageContaining("only a component created while its actor is constructed");
        assertThat(car.owner()).isEmpty();
    }

    private MorpheusActor avatar(SimClient client) {
        return world.server().find(client.own(Thing.class).id()).orElseThrow();
    }

    private List<Boolean> owners(Thing thing) {
        return Stream.of(alice, bob)
                .map(client -> client.replicaOf(thing).isOwned())
                .toList();
    }

    private String view(SimClient client) {
        Thing copy = client.replicaOf(car);
        return copy.secret.get() + " " + copy.door.code.get() + " " + copy.tagged.get() + " " + copy.size.get();
    }
}
