package io.throng.model.internal.types;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.Condition;
import io.throng.model.Level;
import io.throng.model.internal.arrays.Patches;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Poses;
import io.throng.model.internal.values.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An actor type as the wire knows it, and where its values are kept.
 *
 * <p>An actor's fixed-size values are a <em>row</em> of 32-bit <em>fields</em>: movement first (x, y, z, then its
 * angles), then the background, midground and foreground properties. What a level carries is therefore a prefix of the
 * row. Each of the other values is an array, or a <em>blob</em> of bytes.
 */
public final class ActorType {
    /** The longest row: the 256 fields that a game may declare, and the count of teleports. */
    public static final int MAX_FIELDS = 257;

    private static final int MAX_CROWD_FIELDS = 32;
    /** A client sends its unacknowledged writes again on every tick, so they have to be small. */
    public static final int MAX_CLIENT_BYTES = 4096;

    public static final int YAW = 3;

    private static final int PRIVATE_FLAG = 1;
    private static final int DRIVEN_FLAG = 2;
    private static final int RANKING_FLAG = 4;
    private static final int BULKY_BYTES = 2048;
    private static final int MAX_CROWD_STRING_BYTES = 128;

    private final String name;
    private final Level minimumLevel;
    private final List<PropertyDescription> properties;
    private final List<RpcDescription> rpcs;
    private final boolean isPrivate;
    private final @Nullable Shape driveInput;
    private final Ranking ranking;
    private final int[][] crowdStrings = new int[Levels.COUNT][];
    private final Storage[] storage;
    private final int[] start;
    private final int[] end;
    private final int[] fieldBits;
    private final int[] fieldsAtLevel = new int[Levels.COUNT];
    private final List<PropertyDescription> blobProperties = new ArrayList<>();
    private final List<PropertyDescription> arrayProperties = new ArrayList<>();
    private final List<Patches> patches = new ArrayList<>();
    private final boolean isBulky;
    private final int parentField;
    private final int teleportsField;
    private final int anglesField;
    private final boolean hasGroupValues;
    private int movementFields;

    /** @throws IllegalArgumentException if the declarations break a rule; the message names the member */
    public ActorType(
            String name,
            Level minimumLevel,
            boolean isPrivate,
            List<PropertyDescription> properties,
            List<RpcDescription> rpcs) {
        this(name, minimumLevel, isPrivate, properties, rpcs, null, Ranking.DEFAULT);
    }

    /** @throws IllegalArgumentException if the declarations break a rule; the message names the member */
    public ActorType(
            String name,
            Level minimumLevel,
            boolean isPrivate,
            List<PropertyDescription> properties,
            List<RpcDescription> rpcs,
            @Nullable Shape driveInput,
            Ranking ranking) {
        this.ranking = ranking;
        this.driveInput = driveInput;
        this.name = name;
        this.minimumLevel = minimumLevel;
        this.properties = List.copyOf(properties);
        this.rpcs = List.copyOf(rpcs);
        this.isPrivate = isPrivate;
        storage = properties.stream().map(PropertyDescription::storage).toArray(Storage[]::new);
        isBulky = properties.stream()
                        .mapToLong(property -> property.shape().maxBytes())
                        .sum()
                > BULKY_BYTES;
        start = new int[properties.size()];
        end = new int[properties.size()];
        checkMembers();
        fieldBits = layOut();
        parentField = fieldOfMovement(Poses.PARENT);
        teleportsField = fieldOfMovement(Poses.TELEPORTS);
        int yawField = fieldOfMovement(Poses.PRECISE_ANGLES.get(0));
        anglesField = IntStream.range(0, movementFields - YAW)
                        .allMatch(angle -> fieldOfMovement(Poses.PRECISE_ANGLES.get(angle)) == yawField + angle)
                ? yawField
                : -1;
        Arrays.setAll(
                crowdStrings,
                level -> IntStream.range(0, blobs())
                        .filter(index -> blob(index).isCrowdString()
                                && Levels.index(blob(index).level()) == level)
                        .toArray());
        hasGroupValues = properties.stream().anyMatch(property -> property.condition() == Condition.GROUP);
    }

    public String name() {
        return name;
    }

    public Level minimumLevel() {
        return minimumLevel;
    }

    public Ranking ranking() {
        return ranking;
    }

    /** The indices among the blobs of the strings that are declared at this level, below the foreground. Do not change the array. */
    public int[] crowdStrings(Level level) {
        return crowdStrings[Levels.index(level)];
    }

    /** Whether it is relevant only to its owner and its authority. */
    public boolean isPrivate() {
        return isPrivate;
    }

    /** Whether an actor's values can be so large that a gateway must promote such actors to the foreground a few at a time. */
    public boolean isBulky() {
        return isBulky;
    }

    public List<PropertyDescription> properties() {
        return properties;
    }

    public List<RpcDescription> rpcs() {
        return rpcs;
    }

    /** The shape of its drive's input, if it has a drive. */
    public @Nullable Shape driveInput() {
        return driveInput;
    }

    public int fields() {
        return fieldBits.length;
    }

    public int fields(Level level) {
        return fieldsAtLevel[Levels.index(level)];
    }

    /** The lowest level that carries this field. */
    public Level levelOf(int field) {
        return field < fieldsAtLevel[0]
                ? Level.BACKGROUND
                : field < fieldsAtLevel[1] ? Level.MIDGROUND : Level.FOREGROUND;
    }

    /** 0 for a type without a position. */
    public int movementFields() {
        return movementFields;
    }

    /** The field that names what the actor rides on, or -1. See {@link Poses}. */
    public int parentField() {
        return parentField;
    }

    /** The field that counts the actor's teleports, or -1. */
    public int teleportsField() {
        return teleportsField;
    }

    /** The first of the fields that repeat the angles at full precision, or -1. */
    public int anglesField() {
        return anglesField;
    }

    /** Replaces the angles of a row's movement, which a level has rounded, with those at full precision, if the type has them. */
    public void applyPreciseAngles(int[] row) {
        if (anglesField >= 0) {
            System.arraycopy(row, anglesField, row, YAW, movementFields - YAW);
        }
    }

    public boolean isParent(int property) {
        return storage[property] == Storage.FIELDS && start[property] == parentField;
    }

    /** Whether this is the parent or the count of teleports. Whoever writes the movement writes these with it. */
    public boolean isPartOfMovement(int property) {
        return storage[property] == Storage.FIELDS
                && (start[property] == parentField || start[property] == teleportsField);
    }

    public boolean hasGroupValues() {
        return hasGroupValues;
    }

    public int fieldBits(int field) {
        return fieldBits[field];
    }

    public int blobs() {
        return blobProperties.size();
    }

    public PropertyDescription blob(int index) {
        return blobProperties.get(index);
    }

    public int arrays() {
        return arrayProperties.size();
    }

    public PropertyDescription array(int index) {
        return arrayProperties.get(index);
    }

    public Patches patches(int arrayIndex) {
        return patches.get(arrayIndex);
    }

    public Storage storage(int property) {
        return storage[property];
    }

    /** The property's first field, or its index among the blobs or the arrays. */
    public int start(int property) {
        return start[property];
    }

    /** One past the property's last field. */
    public int end(int property) {
        return end[property];
    }

    /** The property's index, or -1. */
    public int property(String propertyName) {
        for (int i = 0; i < properties.size(); i++) {
            if (properties.get(i).name().equals(propertyName)) {
                return i;
            }
        }
        return -1;
    }

    /** The RPC's index, or -1. */
    public int rpc(String rpcName) {
        return rpcs.stream().map(RpcDescription::name).toList().indexOf(rpcName);
    }

    public void write(BitWriter out) {
        boolean hasRanking = !ranking.equals(Ranking.DEFAULT);
        out.writeString(name);
        out.writeInt(Levels.index(minimumLevel), 8);
        out.writeInt(
                (isPrivate ? PRIVATE_FLAG : 0)
                        | (driveInput == null ? 0 : DRIVEN_FLAG)
                        | (hasRanking ? RANKING_FLAG : 0),
                8);
        out.writeVarint(properties.size());
        properties.forEach(property -> property.write(out));
        out.writeVarint(rpcs.size());
        rpcs.forEach(rpc -> rpc.write(out));
        if (driveInput != null) {
            driveInput.write(out);
        }
        if (hasRanking) {
            Codecs.DOUBLE.write(out, ranking.weight());
            out.writeInt(Levels.index(ranking.maximumLevel()), 8);
        }
    }

    public static ActorType read(BitReader in) {
        String name = in.readString();
        Level minimumLevel = in.readEnum(Level.values(), "a level");
        int flags = in.readInt(8);
        return new ActorType(
                name,
                minimumLevel,
                (flags & PRIVATE_FLAG) != 0,
                WorldDescription.readList(in, PropertyDescription::read),
                WorldDescription.readList(in, RpcDescription::read),
                (flags & DRIVEN_FLAG) == 0 ? null : Shape.read(in),
                (flags & RANKING_FLAG) == 0
                        ? Ranking.DEFAULT
                        : new Ranking(Codecs.DOUBLE.read(in, null), in.readEnum(Level.values(), "a level")));
    }

    private int fieldOfMovement(String propertyName) {
        int found = property(propertyName);
        return found >= 0
                        && movementFields > 0
                        && storage[found] == Storage.FIELDS
                        && properties.get(found).level() == Level.BACKGROUND
                        && end[found] == start[found] + 1
                ? start[found]
                : -1;
    }

    private void checkMembers() {
        Set<String> names = new HashSet<>();
        Stream.concat(
                        properties.stream().map(PropertyDescription::name),
                        rpcs.stream().map(RpcDescription::name))
                .forEach(member -> require(names.add(member), member, "is declared twice; rename one"));
        rpcs.forEach(rpc -> require(
                !isPrivate || rpc.kind() != RpcDescription.Kind.GROUP,
                rpc.name(),
                "is on an ownerOnly() type, which no group can see"));
        require(
                ranking.maximumLevel().includes(minimumLevel),
                "maximumLevel",
                "is below its minimum level, the " + minimumLevel);
        long clientBytes = 0;
        long stringBytes = 0;
        for (PropertyDescription property : properties) {
            stringBytes += property.isCrowdString() ? property.shape().max() : 0;
            require(
                    stringBytes <= MAX_CROWD_STRING_BYTES,
                    property.name(),
                    "takes the strings below the foreground past " + MAX_CROWD_STRING_BYTES
                            + " bytes, so only the foreground can carry it; shorten it, or remove its level");
            boolean isForAll =
                    property.condition() == Condition.ALWAYS || property.condition() == Condition.INITIAL_ONLY;
            require(
                    !isPrivate || property.condition() != Condition.GROUP,
                    property.name(),
                    "is on an ownerOnly() type, which no group can see");
            clientBytes += property.clientAuthority() ? property.shape().maxBytes() : 0;
            require(
                    clientBytes <= MAX_CLIENT_BYTES,
                    property.name(),
                    "takes what a client writes past " + MAX_CLIENT_BYTES
                            + " bytes; lower its limit, bound its strings with @Limit or stringLimit, or send large values by RPC");
            require(
                    property.storage() == Storage.FIELDS
                            || property.level() == Level.FOREGROUND
                            || (property.isCrowdString() && isForAll),
                    property.name(),
                    ((property.shape().isFixedSize() || property.isCrowdString())
                                    ? "has a condition"
                                    : "has no fixed size")
                            + ", so only the foreground can carry it; remove its level");
            require(
                    !property.clientAuthority() || property.condition() != Condition.INITIAL_ONLY,
                    property.name(),
                    "is set only at spawn, so no client can write it");
            require(
                    !property.isMovement()
                            || (property.level() == Level.BACKGROUND
                                    && property.name().equals("movement")),
                    property.name(),
                    "is carried at every level; remove its level");
        }
    }

    private int[] layOut() {
        List<Integer> order = IntStream.range(0, properties.size())
                .boxed()
                .sorted(Comparator.comparing((Integer i) -> properties.get(i).level())
                        .thenComparing(i -> !properties.get(i).isMovement()))
                .toList();
        List<Integer> bits = new ArrayList<>();
        int uncounted = property(Poses.TELEPORTS) < 0 ? 0 : 1;
        for (int index : order) {
            PropertyDescription property = properties.get(index);
            if (storage[index] != Storage.FIELDS) {
                List<PropertyDescription> kept = storage[index] == Storage.BLOB ? blobProperties : arrayProperties;
                start[index] = kept.size();
                kept.add(property);
                continue;
            }
            start[index] = bits.size();
            property.shape().fieldBits().forEach(bits::add);
            end[index] = bits.size();
            if (property.isMovement()) {
                movementFields = bits.size();
            }
            Arrays.fill(fieldsAtLevel, Levels.index(property.level()), Levels.COUNT, bits.size());
            int limit = property.level() == Level.FOREGROUND ? MAX_FIELDS - 1 : MAX_CROWD_FIELDS;
            require(
                    bits.size() <= limit + uncounted,
                    property.name(),
                    "takes its level past " + limit + " numbers; declare fewer there");
        }
        arrayProperties.forEach(array -> patches.add(new Patches(array.shape())));
        return bits.stream().mapToInt(Integer::intValue).toArray();
    }

    private void require(boolean condition, String member, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(name + "." + member + " " + problem);
        }
    }
}
