package io.throng.simulator.internal.game;

import static java.util.Objects.requireNonNull;

import io.throng.model.BooleanProperty;
import io.throng.model.Disposable;
import io.throng.model.FloatProperty;
import io.throng.model.Group;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.MulticastRpc;
import io.throng.model.RotationAxes;
import io.throng.model.Rpc;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An actor that reports to a {@link Witness}. A subclass only lists its variables. */
@Disposable
public abstract class Subject extends MorpheusActor {
    private static final int MAX_TEXT_CHARS = 3000;

    private enum Colour {
        RED,
        GREEN,
        BLUE
    }

    /** The value of a record property. */
    public record Load(int count, double weight) {}

    private final int side;
    private final Witness witness;
    private final Build build;
    private final Ledger ledger;
    private final List<Variable> variables = new ArrayList<>();
    private final Map<CallKind, Rpc<?, Note>> calls = new EnumMap<>(CallKind.class);
    private Level floor = Level.BACKGROUND;
    private Level ceiling = Level.FOREGROUND;
    private double weight = 1;
    private boolean isPrivate;

    Subject(int side, Witness witness, Build build) {
        this.side = side;
        this.witness = witness;
        this.build = build;
        if (build.isExtended()) {
            var unusedNumber = intProperty("Added", 0, 5000).level(Level.BACKGROUND);
            var unusedText = stringProperty("AddedText", 8);
            var unusedSecret = longProperty("AddedSecret").serverOnly();
            var unusedTimer = namedTimer("AddedTimer", () -> {});
            var unusedCall = clientRpc("ADDED", Integer.class, number -> {});
        }
        ledger = new Ledger(
                intProperty("total", 0, 1_000_000).serverOnly(),
                arrayProperty("entries", String.class, Ledger.MAX_ENTRIES).serverOnly(),
                namedTimer("alarm", () -> witness.onAlarm(this)));
        Stream.of(CallKind.values())
                .filter(kind -> kind.target != CallKind.Target.GROUP && kind.target != CallKind.Target.RADIUS)
                .forEach(this::enlist);
    }

    public final List<Variable> variables() {
        return variables;
    }

    /** Only for the server. */
    public final Ledger ledger() {
        return ledger;
    }

    public final Optional<PoseVariable> pose() {
        return !variables.isEmpty() && variables.get(0) instanceof PoseVariable pose
                ? Optional.of(pose)
                : Optional.empty();
    }

    /** The lowest level at which any client may hold it. */
    public final Level floor() {
        return floor;
    }

    /** The highest level that ranking may give it. */
    public final Level ceiling() {
        return ceiling;
    }

    public final double weight() {
        return weight;
    }

    public final boolean isPrivate() {
        return isPrivate;
    }

    /** Whether this side shows its own prediction of the {@link Variable#isPredicted predicted} variables. */
    public boolean isPredicting() {
        return false;
    }

    public final boolean declares(CallKind kind) {
        return calls.containsKey(kind);
    }

    /** Addresses all of its group multicasts. */
    public final void addressCallsTo(@Nullable Group group) {
        calls.forEach((kind, rpc) -> {
            if (kind.target == CallKind.Target.GROUP) {
                ((MulticastRpc<?>) rpc).addressTo(group);
            }
        });
    }

    public final void call(CallKind kind, Note note) {
        requireNonNull(calls.get(kind)).call(note);
    }

    @Override
    protected final void beginPlay() {
        witness.onBegin(side, this);
    }

    @Override
    protected final void levelChanged(Level old) {
        witness.onLevel(side, this);
    }

    @Override
    protected final void endPlay() {
        witness.onEnd(side, this);
    }

    final void holdAt(Level level) {
        floor = level;
        minimumLevel(level);
    }

    final void capAt(Level level) {
        ceiling = level;
        maximumLevel(level);
    }

    final void weigh(double inRanking) {
        weight = inRanking;
        rankingWeight(inRanking);
    }

    final void makePrivate() {
        isPrivate = true;
        floor = Level.FOREGROUND;
        ownerOnly();
    }

    final void callsGroups() {
        enlistAll(CallKind.Target.GROUP);
    }

    /** Must be the first variable. */
    final PoseVariable moving(RotationAxes axes) {
        var pose = new PoseVariable(movement(axes).attachable().rewindable(), axes);
        add(pose);
        enlistAll(CallKind.Target.RADIUS);
        return pose;
    }

    final Variable number(String name) {
        return number(name, intProperty(name, build.isExtended() ? -7 : 0, build.isExtended() ? 3_000_000 : 1_000_000));
    }

    final Variable number(String name, IntProperty property) {
        return add(new PlainVariable<>(
                name, property, 0, property::get, property::set, supply -> supply.random.nextInt(1, 1_000_001)));
    }

    final Variable flag(String name) {
        BooleanProperty property = booleanProperty(name);
        return add(new PlainVariable<>(
                name, property, false, property::get, property::set, supply -> supply.random.nextBoolean()));
    }

    final Variable real(String name) {
        FloatProperty property = floatProperty(name);
        return add(new PlainVariable<>(
                name, property, 0f, property::get, property::set, supply -> supply.random.nextFloat() - 0.5f));
    }

    final Variable wide(String name) {
        return add(new PlainVariable<>(name, longProperty(name), 0L, supply -> supply.random.nextLong()));
    }

    final Variable quarters(String name) {
        return add(new PlainVariable<>(
                name, fixedProperty(name, 0, 1000, 0.25), 0.0, supply -> supply.random.nextInt(4001) / 4.0));
    }

    final Variable colour(String name) {
        return add(new PlainVariable<>(
                name, enumProperty(name, Colour.RED), Colour.RED, supply -> Colour.values()[supply.random.nextInt(3)]));
    }

    final Variable pair(String name) {
        var blank = new Load(0, 0);
        return add(new PlainVariable<>(
                name,
                recordProperty(name, blank),
                blank,
                supply -> new Load(supply.random.nextInt(), supply.random.nextDouble())));
    }

    final Variable text(String name) {
        return add(new PlainVariable<>(
                name,
                stringProperty(name, MAX_TEXT_CHARS + (build.isExtended() ? 500 : 0)),
                "",
                supply -> supply.text(MAX_TEXT_CHARS)));
    }

    /** A string that any level can carry. */
    final Variable name(String name) {
        return add(new PlainVariable<>(name, stringProperty(name, Supply.NAME_CHARS), "", Supply::name));
    }

    final Variable dossier(String name) {
        return add(new PlainVariable<>(name, recordProperty(name, Dossier.BLANK), Dossier.BLANK, Dossier::draw));
    }

    /** It has so few keys that a removed one often comes back. */
    final Variable textsByNumber(String name) {
        return map(name, Integer.class, supply -> supply.random.nextInt(16), String.class, supply -> supply.text(100));
    }

    final Variable numbersById(String name) {
        return map(name, UUID.class, Supply::uuid, Integer.class, supply -> supply.random.nextInt());
    }

    final Variable dossiersByName(String name) {
        return map(name, String.class, Supply::name, Dossier.class, Dossier::draw);
    }

    final Variable reference(String name) {
        return add(new ReferenceVariable(name, referenceProperty(name, Crate.class)));
    }

    final Variable numbers(String name) {
        return add(new ArrayVariable<>(
                name,
                arrayProperty(name, Integer.class, ArrayVariable.MAX_ELEMENTS * (build.isExtended() ? 2 : 1)),
                supply -> supply.random.nextInt()));
    }

    final Variable texts(String name) {
        return add(new ArrayVariable<>(
                name, arrayProperty(name, String.class, ArrayVariable.MAX_ELEMENTS), supply -> supply.text(100)));
    }

    private <K, V> Variable map(
            String name, Class<K> key, Function<Supply, K> keys, Class<V> value, Function<Supply, V> values) {
        return add(new MapVariable<>(name, mapProperty(name, key, value, MapVariable.MAX_ENTRIES), keys, values));
    }

    final Variable add(Variable variable) {
        variable.enlist(variables.size(), () -> witness.onChange(side, this, variable));
        variables.add(variable);
        return variable;
    }

    private void enlistAll(CallKind.Target target) {
        Stream.of(CallKind.values()).filter(kind -> kind.target == target).forEach(this::enlist);
    }

    private void enlist(CallKind kind) {
        Rpc<?, Note> rpc = declare(kind, note -> witness.onCall(side, callerAccount(), this, kind, note));
        if (!kind.isReliable) {
            rpc.unreliable();
        }
        if (kind.caller != CallKind.Caller.SERVER) {
            rpc.onRefused((note, reason) -> witness.onRefused(side, note, reason));
            rpc.vet((note, caller) -> {
                witness.onArrival(RandomGame.sideOf(caller), this, kind, note);
                return true;
            });
        }
        calls.put(kind, rpc);
    }

    private int callerAccount() {
        return caller().map(caller -> Integer.parseInt(caller.playerId())).orElse(Witness.SERVER);
    }

    private Rpc<?, Note> declare(CallKind kind, Consumer<Note> handler) {
        String name = kind.name();
        return switch (kind) {
            case SERVER, SERVER_UNRELIABLE -> serverRpc(name, Note.class, handler);
            case SERVER_FROM_ANYONE -> serverRpc(name, Note.class, handler).anyClient();
            case CLIENT, CLIENT_UNRELIABLE -> clientRpc(name, Note.class, handler);
            case CLIENT_FROM_ANYONE -> clientRpc(name, Note.class, handler).anyClient();
            case MULTICAST, MULTICAST_UNRELIABLE -> multicastRpc(name, Note.class, handler);
            case MULTICAST_FROM_AUTHORITY ->
                multicastRpc(name, Note.class, handler).fromAuthority();
            case MULTICAST_TO_EVERYONE ->
                multicastRpc(name, Note.class, handler).toEveryone();
            case MULTICAST_TO_MIDGROUND ->
                multicastRpc(name, Note.class, handler).toMidground();
            case RADIUS, RADIUS_UNRELIABLE ->
                multicastRpc(name, Note.class, handler).within(CallKind.RADIUS_METRES);
            case RADIUS_FROM_AUTHORITY ->
                multicastRpc(name, Note.class, handler)
                        .within(CallKind.RADIUS_METRES)
                        .fromAuthority();
            case GROUP, GROUP_UNRELIABLE ->
                multicastRpc(name, Note.class, handler).toGroup();
            case GROUP_FROM_AUTHORITY ->
                multicastRpc(name, Note.class, handler).toGroup().fromAuthority();
        };
    }
}
