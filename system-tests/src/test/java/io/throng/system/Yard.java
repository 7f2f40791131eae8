package io.throng.system;

import io.throng.client.ThrongClient;
import io.throng.model.ActorTypes;
import io.throng.model.ArrayProperty;
import io.throng.model.ClientRpc;
import io.throng.model.Component;
import io.throng.model.Condition;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.MulticastRpc;
import io.throng.model.Property;
import io.throng.model.ServerRpc;
import io.throng.model.Vector3;
import io.throng.model.World;
import io.throng.model.WorldSettings;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A game for tests on the public kit. Each side has its own instance, whose log says what ran there. */
final class Yard implements GameMode {
    static final WorldSettings SMALL = WorldSettings.STANDARD.withPlaces(3, 10);

    enum Wood {
        OAK,
        PINE
    }

    record Parcel(String note, Optional<Gem> gem, Optional<Shelf> shelf) {
        static Parcel of(String note) {
            return new Parcel(note, Optional.empty(), Optional.empty());
        }

        @Override
        public String toString() {
            return note
                    + gem.map(found -> " gem " + found.carats.get()).orElse("")
                    + shelf.map(found -> " shelf " + found.tag.get()).orElse("");
        }
    }

    record Plank(Wood wood, float length) {}

    static final class Lock extends Component {
        final IntProperty pins = intProperty("pins", 0, 9);

        Lock(MorpheusActor actor, String name) {
            super(actor, name);
        }
    }

    final class Shelf extends MorpheusActor {
        final Movement movement = movement();
        final Property<Vector3> scale = scale();
        final IntProperty tag = intProperty("tag", 0, 1_000_000);
        final Property<String> label = stringProperty("label", 60_000);
        final Property<Long> serial = longProperty("serial");
        final Property<byte[]> stamp = bytesProperty("stamp", 4);
        final List<ArrayProperty.Edits> edits = new ArrayList<>();
        final ArrayProperty<Integer> numbers =
                arrayProperty("numbers", Integer.class, 20_000).onEdit(edits::add);
        final ArrayProperty<String> secrets =
                arrayProperty("secrets", String.class, 100).only(Condition.OWNER_ONLY);
        final ArrayProperty<Plank> planks = arrayProperty("planks", Plank.class, 2);
        final ArrayProperty<Optional<Shelf>> neighbours =
                referenceArrayProperty("neighbours", Shelf.class, 4).onEdit(edits::add);
        final Lock front = new Lock(this, "front");
        final Lock back = new Lock(this, "back");
        final Property<Optional<Lock>> key = referenceProperty("key", Lock.class);
        final MulticastRpc<Parcel> creak = multicastRpc("creak", Parcel.class, Yard.this::note);
        final MulticastRpc<Parcel> rattle =
                multicastRpc("rattle", Parcel.class, Yard.this::note).unreliable();
        final List<Level> levels = new ArrayList<>();

        @Override
        protected void beginPlay() {
            levels.add(level());
            onShelfBegins.accept(this);
        }

        @Override
        protected void levelChanged(Level old) {
            levels.add(level());
        }
    }

    final class Gem extends MorpheusActor {
        final IntProperty carats = intProperty("carats", 0, 1_000_000).onChange(old -> note("carats were " + old));
        final Property<String> engraving = stringProperty("engraving", 40).clientAuthority();
        final ArrayProperty<Integer> facets = arrayProperty("facets", Integer.class, 20_000);
        final ClientRpc<String> glint = clientRpc("glint", String.class, text -> note(text + " " + carats.get()));
        final MulticastRpc<String> hum = multicastRpc("hum", String.class, Yard.this::note);
        final ServerRpc<String> polish = serverRpc("polish", String.class, Yard.this::note);

        Gem() {
            ownerOnly();
        }

        @Override
        protected void endPlay() {
            note("gem gone");
        }
    }

    final class Walker extends MorpheusActor {
        final Movement movement = movement().clientAuthority();
        final ArrayProperty<Integer> hotbar = arrayProperty("hotbar", Integer.class, 8)
                .clientAuthority()
                .vet((old, next) -> !next.contains(13))
                .vet((old, next) -> !next.contains(666))
                .onChange(old -> note("hotbar was " + old));
        final ClientRpc<Parcel> deliver = clientRpc("deliver", Parcel.class, Yard.this::note);
        final ClientRpc<Parcel> toss =
                clientRpc("toss", Parcel.class, Yard.this::note).unreliable();
        final ServerRpc<String> shout =
                serverRpc("shout", String.class, Yard.this::note).unreliable();
        final ServerRpc<String> say = serverRpc("say", String.class, Yard.this::note)
                .vet((text, caller) -> !text.isEmpty())
                .vet((text, caller) -> text.length() < 20);

        @Override
        protected void beginPlay() {
            onWalkerBegins.accept(this);
        }
    }

    static final class Weather extends MorpheusActor {
        final IntProperty wind = intProperty("wind", 0, 12).initial(4);
        boolean hasBegun;

        @Override
        protected void beginPlay() {
            hasBegun = true;
        }
    }

    static final class Beacon extends MorpheusActor {
        final Movement movement = movement();

        Beacon() {
            minimumLevel(Level.MIDGROUND);
        }
    }

    final List<String> log = new ArrayList<>();
    Consumer<Shelf> onShelfBegins = shelf -> {};
    Consumer<Walker> onWalkerBegins = walker -> {};

    static Shelf shelfAt(TestWorld world, double x) {
        return world.server().spawn(Shelf.class, shelf -> shelf.movement.moveTo(x, 0, 0));
    }

    /** Shelves 10 m apart along x, from 10 m. */
    static List<Shelf> row(TestWorld world, int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> shelfAt(world, 10 * i))
                .toList();
    }

    static Gem gemFor(TestWorld world, MorpheusActor owner, int carats) {
        return world.server().spawn(Gem.class, gem -> {
            gem.carats.set(carats);
            gem.setOwner(owner);
        });
    }

    /** Joins a client that runs this instance. */
    TestClient join(TestWorld world) {
        TestClient client =
                world.connect("someone-" + world.server().connections().size(), "", this);
        world.runUntil("it joins", () -> client.client().state() == ThrongClient.State.PLAYING);
        return client;
    }

    @Override
    public void declare(ActorTypes types) {
        types.player(Walker.class, Walker::new)
                .gameState(Weather.class, Weather::new)
                .add(Shelf.class, Shelf::new)
                .add(Gem.class, Gem::new)
                .add(Beacon.class, Beacon::new);
    }

    @Override
    public void sublevelLoaded(World world, String sublevel) {
        note("loaded " + sublevel + " with " + world.actors(Shelf.class).size() + " shelves");
    }

    @Override
    public void sublevelUnloaded(World world, String sublevel) {
        note("unloaded " + sublevel);
    }

    private void note(Object what) {
        log.add(what.toString());
    }
}
