package io.throng.fuzz;

import io.throng.model.ActorTypes;
import io.throng.model.ArrayProperty;
import io.throng.model.BooleanProperty;
import io.throng.model.ClientRpc;
import io.throng.model.Component;
import io.throng.model.Condition;
import io.throng.model.Connection;
import io.throng.model.Fallback;
import io.throng.model.FloatProperty;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MapProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.MulticastRpc;
import io.throng.model.Payload;
import io.throng.model.Property;
import io.throng.model.RotationAxes;
import io.throng.model.ServerRequest;
import io.throng.model.ServerRpc;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import io.throng.model.World;
import io.throng.model.WorldSettings;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** A game with every shape of value and every kind of call. It reads all that it is sent, and its own code never throws. */
final class Zoo implements GameMode {
    static final WorldSettings SETTINGS =
            WorldSettings.STANDARD.withPlaces(3, 2).withChunks(128, 8);
    static final Payload MAP = Payload.of(new byte[200]);

    enum Diet {
        @Fallback
        HAY,
        FISH,
        FRUIT
    }

    record Nothing() {}

    record Meal(Diet diet, boolean isFresh, float kilos) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Note(
            int number,
            long serial,
            double weight,
            Meal meal,
            String text,
            byte[] stamp,
            Optional<Animal> animal,
            Optional<Collar> collar,
            Map<Diet, List<Optional<Animal>>> herds,
            Optional<UUID> tag) {}

    static final class Collar extends Component {
        final IntProperty size = intProperty("size", 1, 5).initial(1);

        Collar(MorpheusActor actor) {
            super(actor, "collar");
        }
    }

    static final class Animal extends MorpheusActor {
        final Movement movement = movement(RotationAxes.YAW_PITCH_ROLL);
        final BooleanProperty isAwake = booleanProperty("awake").level(Level.BACKGROUND);
        final Property<Diet> diet =
                enumProperty("diet", Diet.HAY).level(Level.MIDGROUND).onChange(old -> {});
        final Property<String> name =
                stringProperty("name", 20).level(Level.BACKGROUND).onChange(old -> {});
        final IntProperty secret = intProperty("secret", 0, 9).only(Condition.OWNER_ONLY);
        final ArrayProperty<Meal> meals = arrayProperty("meals", Meal.class, 8).onEdit(edits -> {});
        final ArrayProperty<Optional<Animal>> friends =
                referenceArrayProperty("friends", Animal.class, 3).onChange(old -> {});
        final ArrayProperty<Nothing> naps = arrayProperty("naps", Nothing.class, 65_536);
        final Collar collar = new Collar(this);
        final MulticastRpc<Note> roar =
                multicastRpc("roar", Note.class, note -> {}).unreliable();
        final ServerRpc<Meal> feed = serverRpc("feed", Meal.class, meal -> {}).anyClient();
    }

    static final class Locker extends MorpheusActor {
        final ArrayProperty<String> items =
                arrayProperty("items", String.class, 8).onEdit(edits -> {});
        final IntProperty code = intProperty("code", 0, 999).clientAuthority();

        Locker() {
            ownerOnly();
        }
    }

    static final class Keeper extends MorpheusActor {
        final Movement movement = movement().clientAuthority();
        final IntProperty mood = intProperty("mood", -3, 9).clientAuthority().vet((old, next) -> next != 7);
        final FloatProperty aim = floatProperty("aim").clientAuthority().level(Level.BACKGROUND);
        final Property<Vector3> gaze = vectorProperty("gaze", 1, 0.1).clientAuthority();
        final Property<Meal> lunch =
                recordProperty("lunch", new Meal(Diet.HAY, true, 1)).clientAuthority();
        final Property<String> status = stringProperty("status", 30).clientAuthority();
        final Property<byte[]> badge =
                bytesProperty("badge", 4).clientAuthority().only(Condition.SKIP_OWNER);
        final Property<Optional<Collar>> leash =
                referenceProperty("leash", Collar.class).clientAuthority().onChange(old -> {});
        final ArrayProperty<Diet> menu =
                arrayProperty("menu", Diet.class, 4).clientAuthority().onEdit(edits -> {});
        final MapProperty<Diet, Meal> orders = mapProperty("orders", Diet.class, Meal.class, 3)
                .clientAuthority()
                .onEdit(edits -> {});
        final Property<Long> wage = longProperty("wage");

        int echoes;
        final ClientRpc<Note> echo = clientRpc("echo", Note.class, note -> echoes++);
        final ServerRpc<Note> ask = serverRpc("ask", Note.class, echo::call).vet((note, caller) -> note.number != 13);
        final ClientRpc<Note> whisper =
                clientRpc("whisper", Note.class, note -> {}).anyClient();
        final MulticastRpc<Note> shout =
                multicastRpc("shout", Note.class, note -> {}).fromAuthority().toEveryone();
        final MulticastRpc<Note> wave =
                multicastRpc("wave", Note.class, note -> {}).fromAuthority().unreliable();

        final ServerRequest<Meal, Meal> taste = serverRequest("taste", Meal.class, Meal.class, meal -> meal);
        int swaps;
        final ClientRpc<Nothing> swapped = clientRpc("swapped", Nothing.class, nothing -> swapMaps());
        final ServerRpc<Nothing> swap = serverRpc("swap", Nothing.class, nothing -> {
            swapMaps();
            swapped.call(nothing);
        });

        @Override
        protected void tick(double seconds) {
            values();
        }

        List<Object> values() {
            return List.of(
                    movement.pose(),
                    mood.get(),
                    aim.get(),
                    gaze.get(),
                    lunch.get(),
                    status.get(),
                    Arrays.toString(badge.get()),
                    leash.get(),
                    List.copyOf(menu.asList()),
                    orders.toMap(),
                    wage.get());
        }

        private void swapMaps() {
            if (world().isServer() || hasAuthority()) {
                transfers().send(MAP);
                transfers().receive(MAP.id()).onDone(map -> swaps++);
            }
        }
    }

    static Note note(World world, String text) {
        Optional<Animal> animal = world.actors(Animal.class).stream().findFirst();
        return new Note(
                1,
                2,
                3,
                new Meal(Diet.FISH, true, 4),
                text,
                new byte[] {5},
                animal,
                animal.map(each -> each.collar),
                Map.of(Diet.FISH, List.of(animal)),
                Optional.of(new UUID(6, 7)));
    }

    @Override
    public void declare(ActorTypes types) {
        types.player(Keeper.class, Keeper::new).add(Animal.class, Animal::new).add(Locker.class, Locker::new);
    }

    @Override
    public Optional<String> levelFile() {
        return Optional.of("zoo.toml");
    }

    @Override
    public void start(ServerWorld world) {
        for (int i = 1; i <= 5; i++) {
            int metres = 10 * i;
            world.spawn(Animal.class, animal -> animal.movement.moveTo(metres, 0, 0));
        }
    }

    @Override
    public void join(ServerWorld world, Connection player) {
        world.spawn(Locker.class, player, locker -> locker.items.add("broom"));
    }
}
