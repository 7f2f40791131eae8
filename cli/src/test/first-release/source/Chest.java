package keep;

import io.throng.model.*;
import java.util.*;

/** Has a persistent property of every kind. It is used as a start-up actor and as a keyed one. */
public class Chest extends MorpheusActor {
    public enum Metal { TIN, IRON, GOLD }

    public record Edge(float width, boolean isSharp) {}

    public record Sword(String name, Metal metal, int notches, long serial, double weight, Edge edge) {}

    public static final class Lock extends Component {
        final IntProperty code = intProperty("code", -5, 5).persistent();

        Lock(MorpheusActor actor) {
            super(actor, "lock");
        }
    }

    final Movement movement = movement(RotationAxes.YAW_PITCH_ROLL).persistent();
    final Property<Vector3> size = scale().persistent();
    final BooleanProperty isOpen = booleanProperty("open").level(Level.BACKGROUND).persistent();
    final IntProperty coins = intProperty("coins", -1000, 1000).initial(7).level(Level.MIDGROUND).persistent();
    final Property<Long> serial = longProperty("serial").persistent();
    final FloatProperty heat = floatProperty("heat").persistent();
    final Property<Double> mass = doubleProperty("mass").persistent();
    final Property<Double> price = fixedProperty("price", -10, 10, 0.25).persistent();
    final Property<Vector3> wind = vectorProperty("wind", 10, 0.5).persistent();
    final Property<Rotation> vane = rotationProperty("vane", 3).persistent();
    final Property<Metal> metal = enumProperty("metal", Metal.TIN).persistent();
    final Property<String> motto = stringProperty("motto", 80).persistent();
    final Property<byte[]> seal = bytesProperty("seal", 4).persistent();
    final Property<Sword> sword = recordProperty("sword", new Sword("", Metal.TIN, 0, 0, 0, new Edge(0, false))).persistent();
    final ArrayProperty<Sword> rack = arrayProperty("rack", Sword.class, 4).persistent();
    final ArrayProperty<String> notes = arrayProperty("notes", String.class, 4).persistent();
    final Property<Optional<Chest>> twin = referenceProperty("twin", Chest.class);
    final ArrayProperty<Optional<Lock>> locks = referenceArrayProperty("locks", Lock.class, 2);
    final Lock lock = new Lock(this);

    public Chest() {
        minimumLevel(Level.FOREGROUND);
    }

    /** Gives every persistent property a value that neither the code nor the level file has. */
    void fill(int n) {
        movement.moveTo(1.5 * n, -2000.25, 3);
        movement.rotate(90, 45, -90);
        size.set(new Vector3(1.25, n, 0.5));
        isOpen.set(true);
        coins.set(-500 - n);
        serial.set(Long.MIN_VALUE + n);
        heat.set(0.1f * n);
        mass.set(1e-300 * n);
        price.set(-2.75);
        wind.set(new Vector3(1, -0.5, n));
        vane.set(new Rotation(45, 0, -135));
        metal.set(Metal.GOLD);
        motto.set("café \"" + n + "\" \\ 🐉");
        seal.set(new byte[] {0, -1, (byte) n});
        sword.set(new Sword("Né Fang", Metal.GOLD, n, Long.MAX_VALUE, Math.PI, new Edge(0.3f, true)));
        rack.setAll(List.of(sword.get(), new Sword("b", Metal.IRON, -1, -1, -0.0, new Edge(Float.MIN_VALUE, false))));
        notes.setAll(List.of("", "=1+1"));
        lock.code.set(-n);
    }

    String describe() {
        return Arrays.asList(
                        startupName().orElse("keyed"), movement.pose(), size.get(), isOpen.get(), coins.get(), serial.get(), heat.get(),
                        mass.get(), price.get(), wind.get(), vane.get(), metal.get(), motto.get(), Arrays.toString(seal.get()),
                        sword.get(), rack.asList(), notes.asList(), lock.code.get(), twin.get().flatMap(Chest::startupName),
                        locks.asList().stream().map(each -> each.flatMap(found -> found.actor().startupName())).toList(),
                        owner().flatMap(MorpheusActor::startupName))
                .toString();
    }
}
