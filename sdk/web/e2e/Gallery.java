import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.ArrayProperty;
import io.throng.model.Component;
import io.throng.model.Condition;
import io.throng.model.Connection;
import io.throng.model.FloatProperty;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MapProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Property;
import io.throng.model.ServerFocus;
import io.throng.model.ServerRpc;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The game of gallery.test.js: an exhibit with every kind of value, and a row of statues to the east. It admits no spectator. */
public final class Gallery implements GameMode {
    record Label(float width, Optional<String> note, Map<Long, List<Double>> prices, Optional<Frame> frame) {}

    static final class Frame extends Component {
        final IntProperty corners = intProperty("corners", 0, 8);

        Frame(MorpheusActor actor) {
            super(actor, "frame");
        }
    }

    static final class Exhibit extends MorpheusActor {
        final Frame frame = new Frame(this);
        final Property<String> name = stringProperty("name", 32).level(Level.BACKGROUND).initial("exhibit");
        final Property<Double> price = doubleProperty("price").initial(1234567.89);
        final FloatProperty tenth = floatProperty("tenth").initial(0.1f);
        final FloatProperty weight = floatProperty("weight").initial(1234567.9f);
        final Property<Double> tax = fixedProperty("tax", 0, 2_000_000, 0.03).initial(1234567.89);
        final IntProperty count = intProperty("count", Integer.MIN_VALUE, 0).initial(Integer.MIN_VALUE);
        final Property<Long> serial = longProperty("serial").initial(Long.MAX_VALUE);
        final Property<Vector3> size = vectorProperty("size", 20_000, 0.001).initial(new Vector3(12345.678, 0.3, -1));
        final Property<byte[]> seal = bytesProperty("seal", 8).initial(new byte[] {0, 15, -1});
        final Property<String> story = stringProperty("story", 1000).initial("once ".repeat(60) + "the end");
        final Property<String> blank = stringProperty("blank", 8);
        final Property<String> odd = stringProperty("odd", 16).initial("a\u202eb\n");
        final Property<Optional<Frame>> held = referenceProperty("held", Frame.class);
        final ArrayProperty<Integer> dozen = arrayProperty("dozen", Integer.class, 12);
        final MapProperty<String, Label> labels = mapProperty("labels", String.class, Label.class, 2);
        final ArrayProperty<Integer> huge = arrayProperty("huge", Integer.class, 10_000);
        final IntProperty secret = intProperty("secret", 0, 9).initial(7).only(Condition.OWNER_ONLY);
        final Property<String> word = stringProperty("word", 8).initial("none");
        final IntProperty staffCode = intProperty("staffCode", 0, 99).initial(7).only(Condition.GROUP);
        final Property<Optional<Frame>> staffFrame = referenceProperty("staffFrame", Frame.class).only(Condition.GROUP);
        final IntProperty tourCode = intProperty("tourCode", 0, 99).only(Condition.GROUP);

        Exhibit() {
            minimumLevel(Level.FOREGROUND);
        }
    }

    static final class Statue extends MorpheusActor {
        final Movement movement = movement().attachable();
        final Property<String> name = stringProperty("name", 32).level(Level.BACKGROUND);
        final IntProperty age = intProperty("age", 0, 999).initial(500);
    }

    static final class Visitor extends MorpheusActor {
        final Movement movement = movement().clientAuthority();
        final Property<String> name = stringProperty("name", 32).level(Level.BACKGROUND);
        final ServerRpc<String> restrict = serverRpc("restrict", String.class, this::onRestrict);

        private void onRestrict(String how) {
            ServerFocus focus = serverWorld().focus(caller().orElseThrow());
            if (how.equals("forbid")) {
                focus.allowViewpoint(false);
                focus.allowPins(false);
            } else {
                focus.viewFrom(new Vector3(120, 0, 0));
            }
        }
    }

    @Override
    public void declare(ActorTypes types) {
        types.player(Visitor.class, Visitor::new).add(Exhibit.class, Exhibit::new).add(Statue.class, Statue::new);
    }

    @Override
    public void start(ServerWorld world) {
        Exhibit exhibit = world.spawn(Exhibit.class, unused -> {});
        exhibit.held.set(Optional.of(exhibit.frame));
        exhibit.staffCode.set(42);
        exhibit.tourCode.set(42);
        exhibit.tourCode.addressTo(world.group("tour"));
        exhibit.dozen.setAll(IntStream.rangeClosed(1, 12).boxed().toList());
        exhibit.huge.setAll(IntStream.range(0, 10_000).boxed().toList());
        exhibit.labels.put("a, b", new Label(0.3f, Optional.of("none"), Map.of(Long.MIN_VALUE, List.of(0.1 + 0.2, -0.0)), Optional.of(exhibit.frame)));
        exhibit.labels.put("c", new Label(1e-7f, Optional.empty(), Map.of(), Optional.empty()));
        IntStream.rangeClosed(1, 12).forEach(number -> world.spawn(Statue.class, statue -> {
            statue.name.set("statue " + number);
            statue.movement.moveTo(10 * number, 0, 0);
        }));
        List<Statue> statues = world.actors(Statue.class);
        statues.get(10).movement.attachTo(statues.get(9).movement, new Vector3(10, 0, 0), 0);
    }

    @Override
    public void admit(ServerWorld world, Admission request) {
        if (request.playerId().endsWith("shy") && request.playerData().equals(Admission.ASKS_TO_SPECTATE)) {
            request.refuse("no spectators");
        } else {
            request.accept();
        }
    }

    @Override
    public void join(ServerWorld world, Connection player) {
        player.player(Visitor.class).orElseThrow().name.set(player.playerId());
        world.group("tour").add(player);
    }
}
