package io.throng.simulator.internal.game;

import io.throng.model.ArrayProperty;
import io.throng.model.Condition;
import io.throng.model.Disposable;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MapProperty;
import io.throng.model.Property;
import io.throng.model.Reply;
import io.throng.model.RotationAxes;
import io.throng.model.ServerRequest;
import io.throng.simulator.internal.editions.Edition;
import io.throng.simulator.internal.editions.Form;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The type that differs between the versions of the game. It also has the one call with an answer. */
@Disposable
public final class Wardrobe extends Subject {
    /** What a request's handler, or the hook of {@link Build#THROWING}, throws on purpose. */
    public static final class Breakage extends RuntimeException {
        private static final long serialVersionUID = 1;

        Breakage() {
            super("this handler was asked to throw", null, false, false);
        }
    }

    private final Edition edition;
    private final ServerRequest<Record, Record> order;

    Wardrobe(int side, Witness witness, Build build, Edition edition) {
        super(side, witness, build);
        this.edition = edition;
        weigh(2);
        moving(RotationAxes.YAW);
        constant("hat", Edition::hat).at(Level.BACKGROUND);
        constant("mood", Edition::mood).at(Level.MIDGROUND);
        rank("rank").at(Level.BACKGROUND);
        motto("motto").at(Level.MIDGROUND);
        outfit("outfit");
        outfit("disguise").only(Condition.OWNER_ONLY);
        hats("shelf");
        stock("stock");
        constant("chosenHat", Edition::hat).byClient();
        rank("chosenRank").at(Level.MIDGROUND).byClient();
        outfit("chosenOutfit").byClient();
        hats("chosenHats").byClient();
        Class<Record> type = classOf(edition.order().fallback());
        order = serverRequest("order", type, type, (Record argument, Reply<Record> reply) -> {
                    Map<String, Object> plain = edition.order().toPlain(argument);
                    witness.onRequest(RandomGame.sideOf(caller().orElseThrow()), this, plain, reply);
                    if (Objects.equals(plain.get(Edition.BREAKS), 1)) {
                        throw new Breakage();
                    }
                })
                .anyClient();
    }

    /** The order and its answer are plain values. */
    public CompletableFuture<Object> ask(Object plain) {
        return order.ask(edition.order().toJava(plain)).thenApply(edition.order()::toPlain);
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // Each version has its own enum.
    private Variable constant(String name, Function<Edition, Form.Constants> form) {
        Enum initial = form.apply(edition).all().get(0);
        return patched(name, enumProperty(name, initial), initial, form);
    }

    private Variable rank(String name) {
        if (edition.equals(Edition.INCOMPATIBLE)) {
            return real(name);
        }
        IntProperty property =
                intProperty(name, edition.rank().min(), edition.rank().max());
        return add(new PatchedVariable<>(
                name, property, 0, property::get, property::set, edition.rank(), Edition.SERVERS.rank()));
    }

    private Variable motto(String name) {
        return patched(name, stringProperty(name, edition.motto().maxBytes()), "", Edition::motto);
    }

    private Variable outfit(String name) {
        Record initial = edition.outfit().fallback();
        return patched(name, recordProperty(name, initial), initial, Edition::outfit);
    }

    private Variable hats(String name) {
        ArrayProperty<Object> array = arrayProperty(name, hatClass(), edition.maxElements());
        return add(new PatchedVariable<List<Object>>(
                name, array, List.of(), array::asList, array::setAll, edition.hats(), Edition.SERVERS.hats()));
    }

    private Variable stock(String name) {
        MapProperty<Object, Integer> map = mapProperty(name, hatClass(), Integer.class, edition.maxElements());
        return add(new PatchedVariable<Map<Object, Integer>>(
                name, map, Map.of(), map::toMap, map::setAll, edition.stock(), Edition.SERVERS.stock()));
    }

    private <T> Variable patched(String name, Property<T> property, T initial, Function<Edition, ? extends Form> form) {
        return add(new PatchedVariable<>(
                name,
                property,
                initial,
                property::get,
                property::set,
                form.apply(edition),
                form.apply(Edition.SERVERS)));
    }

    private Class<Object> hatClass() {
        return classOf(edition.hat().all().get(0));
    }

    @SuppressWarnings("unchecked") // Only this version's own values are used with the class.
    private static <T> Class<T> classOf(T example) {
        return (Class<T>) example.getClass();
    }
}
