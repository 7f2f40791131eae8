package io.throng.model.internal.types;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.Condition;
import io.throng.model.Level;
import io.throng.model.internal.arrays.Patches;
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
 * <p>An actor's fixed-size values are a <em>row</em> of 32-bit <em>lanes</em>: movement first (x, y, z, then its
 * angles), then the background, midground and foreground properties. What a level carries is therefore a prefix of the
 * row. Each of the other values is an array, or a <em>blob</em> of bytes.
 */
public final class ActorType {
    public static final int MAX_LANES = 256;
    public static final int MAX_CROWD_LANES = 32;
    /** A client sends its unacknowledged writes again on every tick, so they have to be small. */
    public static final int MAX_CLIENT_BYTES = 4096;

    public static final int YAW = 3;

    private static final int PRIVATE_FLAG = 1;
    private static final int DRIVEN_FLAG = 2;
    private static final int BULKY_BYTES = 2048;

    private final String name;
    private final Level minimumLevel;
    private final List<PropertyDescription> properties;
    private final List<RpcDescription> rpcs;
    private final boolean isPrivate;
    private final @Nullable Shape driveInput;
    private final Storage[] storage;
    private final int[] start;
    private final int[] end;
    private final int[] laneBits;
    private final int[] lanesAtLevel = new int[Levels.COUNT];
    private final List<PropertyDescription> blobProperties = new ArrayList<>();
    private final List<PropertyDescription> arrayProperties = new ArrayList<>();
    private final List<Patches> patches = new ArrayList<>();
    private final boolean isBulky;
    private final int parentLane;
    private final boolean hasGroupValues;
    private int movementLanes;

    /** @throws IllegalArgumentException if the declarations break a rule; the message names the member */
    public ActorType(
            String name,
            Level minimumLevel,
            boolean isPrivate,
            List<PropertyDescription> properties,
            List<RpcDescription> rpcs) {
        this(name, minimumLevel, isPrivate, properties, rpcs, null);
    }

    /** @throws IllegalArgumentException if the declarations break a rule; the message names the member */
    public ActorType(
            String name,
            Level minimumLevel,
            boolean isPrivate,
            List<PropertyDescription> properties,
            List<RpcDescription> rpcs,
            @Nullable Shape driveInput) {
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
        laneBits = layOut();
        int parent = property(Poses.PARENT);
        parentLane =
                parent >= 0 && movementLanes > 0 && storage[parent] == Storage.LANES && end[parent] == start[parent] + 1
                        ? start[parent]
                        : -1;
        hasGroupValues = properties.stream().anyMatch(property -> property.condition() == Condition.GROUP);
    }

    public String name() {
        return name;
    }

    public Level minimumLevel() {
        return minimumLevel;
    }

    /** Whether it is relevant only to its owner and its authority. */
    public boolean isPrivate() {
        return isPrivate;
    }

    /** Whether its values can be so large that sending them for a whole foreground at once needs thought. */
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

    public int lanes() {
        return laneBits.length;
    }

    public int lanes(Level level) {
        return lanesAtLevel[Levels.index(level)];
    }

    /** The lowest level that carries this lane. */
    public Level levelOf(int lane) {
        return lane < lanesAtLevel[0] ? Level.BACKGROUND : lane < lanesAtLevel[1] ? Level.MIDGROUND : Level.FOREGROUND;
    }

    /** 0 for a type without a position. */
    public int movementLanes() {
        return movementLanes;
    }

    /** The lane that names what the actor rides on, or -1. See {@link Poses}. */
    public int parentLane() {
        return parentLane;
    }

    public boolean isParent(int property) {
        return storage[property] == Storage.LANES && start[property] == parentLane;
    }

    public boolean hasGroupValues() {
        return hasGroupValues;
    }

    public int laneBits(int lane) {
        return laneBits[lane];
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

    /** The property's first lane, or its index among the blobs or the arrays. */
    public int start(int property) {
        return start[property];
    }

    /** One past the property's last lane. */
    public int end(int property) {
        return end[property];
    }

    /** The property's index, or -1. */
    public int property(String propertyName) {
        return properties.stream().map(PropertyDescription::name).toList().indexOf(propertyName);
    }

    /** The RPC's index, or -1. */
    public int rpc(String rpcName) {
        return rpcs.stream().map(RpcDescription::name).toList().indexOf(rpcName);
    }

    void write(BitWriter out) {
        out.writeString(name);
        out.writeInt(Levels.index(minimumLevel), 8);
        out.writeInt((isPrivate ? PRIVATE_FLAG : 0) | (driveInput == null ? 0 : DRIVEN_FLAG), 8);
        out.writeVarint(properties.size());
        properties.forEach(property -> property.write(out));
        out.writeVarint(rpcs.size());
        rpcs.forEach(rpc -> rpc.write(out));
        if (driveInput != null) {
            driveInput.write(out);
        }
    }

    static ActorType read(BitReader in) {
        String name = in.readString();
        Level minimumLevel = in.readEnum(Level.values(), "a level");
        int flags = in.readInt(8);
        return new ActorType(
                name,
                minimumLevel,
                (flags & PRIVATE_FLAG) != 0,
                WorldDescription.readList(in, PropertyDescription::read),
                WorldDescription.readList(in, RpcDescription::read),
                (flags & DRIVEN_FLAG) == 0 ? null : Shape.read(in));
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
        long clientBytes = 0;
        for (PropertyDescription property : properties) {
            require(
                    !isPrivate || property.condition() != Condition.GROUP,
                    property.name(),
                    "is on an ownerOnly() type, which no group can see");
            clientBytes += property.clientAuthority() ? property.shape().maxBytes() : 0;
            require(
                    clientBytes <= MAX_CLIENT_BYTES,
                    property.name(),
                    "takes what a client writes past " + MAX_CLIENT_BYTES + " bytes; send large values by RPC");
            require(
                    property.storage() == Storage.LANES || property.level() == Level.FOREGROUND,
                    property.name(),
                    (property.shape().isFixedSize() ? "has a condition" : "has no fixed size")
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
        for (int index : order) {
            PropertyDescription property = properties.get(index);
            if (storage[index] != Storage.LANES) {
                List<PropertyDescription> kept = storage[index] == Storage.BLOB ? blobProperties : arrayProperties;
                start[index] = kept.size();
                kept.add(property);
                continue;
            }
            start[index] = bits.size();
            property.shape().laneBits().forEach(bits::add);
            end[index] = bits.size();
            if (property.isMovement()) {
                movementLanes = bits.size();
            }
            Arrays.fill(lanesAtLevel, Levels.index(property.level()), Levels.COUNT, bits.size());
            int limit = property.level() == Level.FOREGROUND ? MAX_LANES : MAX_CROWD_LANES;
            require(
                    bits.size() <= limit,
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
