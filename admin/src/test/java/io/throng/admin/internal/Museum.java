package io.throng.admin.internal;

import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.ArrayProperty;
import io.throng.model.ClientRpc;
import io.throng.model.Component;
import io.throng.model.Condition;
import io.throng.model.FloatProperty;
import io.throng.model.GameMode;
import io.throng.model.Group;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MapProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Property;
import io.throng.model.RotationAxes;
import io.throng.model.SecondLogin;
import io.throng.model.ServerRpc;
import io.throng.model.ServerWorld;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** A game with a property of every storage, level and condition, and an actor type for every rule of relevance. */
final class Museum implements GameMode {
    static class Exhibit extends MorpheusActor {
        /** Reads each property as a game would. The movement is not here. */
        final Map<String, Supplier<Object>> readers = new LinkedHashMap<>();

        final Movement movement;
        final IntProperty far = number("far").level(Level.BACKGROUND);
        final IntProperty middle = number("middle").level(Level.MIDGROUND);
        final IntProperty near = number("near");
        final IntProperty serial = number("serial").only(Condition.INITIAL_ONLY);
        final IntProperty price = number("price").only(Condition.OWNER_ONLY);
        final IntProperty rumour = number("rumour").only(Condition.SKIP_OWNER);
        final IntProperty cost = number("cost").serverOnly();
        final Property<String> title = text("title", 20).level(Level.BACKGROUND);
        final Property<String> artist = text("artist", 20).level(Level.MIDGROUND);
        final Property<String> story = text("story", 50_000);
        final ArrayProperty<Integer> years = list("years");
        final ArrayProperty<Integer> bids = list("bids").only(Condition.OWNER_ONLY);
        final ArrayProperty<Integer> reviews = list("reviews").only(Condition.SKIP_OWNER);

        Exhibit() {
            movement = declareMovement();
        }

        Movement declareMovement() {
            return movement(RotationAxes.YAW_PITCH_ROLL);
        }

        /** Gives every property a value that is not its initial one, and that no other seed gives it. */
        void fill(int seed) {
            List.of(far, middle, near, price, rumour, cost).forEach(each -> each.set(seed));
            List.of(title, artist, story).forEach(each -> each.set("text " + seed));
            List.of(years, bids, reviews).forEach(each -> each.setAll(List.of(seed, 7)));
        }

        final IntProperty number(String name) {
            IntProperty made = intProperty(name, -5, 1_000_000);
            return keep(name, made, made::get);
        }

        final ArrayProperty<Integer> list(String name) {
            ArrayProperty<Integer> made = arrayProperty(name, Integer.class, 10);
            return keep(name, made, () -> List.copyOf(made.asList()));
        }

        private Property<String> text(String name, int maxBytes) {
            Property<String> made = stringProperty(name, maxBytes);
            return keep(name, made, made::get);
        }

        private <P> P keep(String name, P property, Supplier<Object> reader) {
            readers.put(name, reader);
            return property;
        }
    }

    static final class Painting extends Exhibit {
        final IntProperty code = number("code").only(Condition.GROUP);
        final ArrayProperty<Integer> rounds = list("rounds").only(Condition.GROUP);
        final IntProperty unaddressed = number("unaddressed").only(Condition.GROUP);

        void addressTo(Group guards) {
            code.addressTo(guards);
            rounds.addressTo(guards);
        }

        @Override
        void fill(int seed) {
            super.fill(seed);
            code.set(seed);
            rounds.setAll(List.of(seed));
            unaddressed.set(seed);
        }
    }

    static final class Ticket extends Exhibit {
        Ticket() {
            ownerOnly();
        }
    }

    static final class Tower extends Exhibit {
        Tower() {
            minimumLevel(Level.MIDGROUND);
        }

        @Override
        Movement declareMovement() {
            return movement(RotationAxes.YAW_PITCH_ROLL).preciseRotation();
        }
    }

    static final class Clock extends Exhibit {
        Clock() {
            minimumLevel(Level.FOREGROUND);
        }
    }

    static final class Pebble extends Exhibit {
        Pebble() {
            maximumLevel(Level.BACKGROUND);
        }
    }

    static final class Bench extends Exhibit {
        Bench() {
            maximumLevel(Level.MIDGROUND);
        }
    }

    static final class Lock extends Component {
        Lock(MorpheusActor actor) {
            super(actor, "lock");
        }
    }

    record Loan(String to, Optional<Float> fee) {}

    /** It has no position, and holds the kinds of value that need care in JSON. */
    static final class Catalogue extends MorpheusActor {
        final Lock lock = new Lock(this);
        final FloatProperty weight = floatProperty("weight");
        final Property<Double> share = fixedProperty("share", 0, 1, 0.1);
        final Property<Long> visits = longProperty("visits");
        final Property<byte[]> seal = bytesProperty("seal", 8);
        final Property<Loan> loan = recordProperty("loan", new Loan("", Optional.empty()));
        final MapProperty<String, Integer> rooms = mapProperty("rooms", String.class, Integer.class, 4);
        final Property<Optional<Exhibit>> star = referenceProperty("star", Exhibit.class);
        final Property<Optional<Lock>> guard = referenceProperty("guard", Lock.class);
        final ArrayProperty<Optional<Exhibit>> tour = referenceArrayProperty("tour", Exhibit.class, 4);
    }

    static final class Visitor extends MorpheusActor {
        final Movement movement = movement().attachable();
        final IntProperty mood = intProperty("mood", 0, 9).clientAuthority();
        final ClientRpc<Integer> thank = clientRpc("thank", Integer.class, coins -> {});
        final ServerRpc<Integer> donate =
                serverRpc("donate", Integer.class, thank::call).vet((coins, caller) -> coins > 0);
    }

    static final class Drone extends MorpheusActor {
        final Movement movement = movement().clientAuthority();
    }

    @Override
    public void declare(ActorTypes types) {
        types.player(Visitor.class, Visitor::new)
                .add(Painting.class, Painting::new)
                .add(Ticket.class, Ticket::new)
                .add(Tower.class, Tower::new)
                .add(Clock.class, Clock::new)
                .add(Pebble.class, Pebble::new)
                .add(Bench.class, Bench::new)
                .add(Drone.class, Drone::new)
                .add(Catalogue.class, Catalogue::new);
    }

    @Override
    public SecondLogin secondLogin() {
        return SecondLogin.ALLOW;
    }

    @Override
    public void admit(ServerWorld world, Admission request) {
        (request.playerId().equals("fan") ? request.asSpectator() : request).accept();
    }
}
