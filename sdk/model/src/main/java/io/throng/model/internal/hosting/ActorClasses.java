package io.throng.model.internal.hosting;

import io.throng.model.ActorTypes;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.settings.SetupException;
import io.throng.model.internal.types.ActorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The actor classes that a game registers, each described from one prototype. */
public final class ActorClasses implements ActorTypes {
    private final List<ActorClass> all = new ArrayList<>();
    private final Map<Class<?>, ActorClass> byClass = new HashMap<>();
    private final Map<String, ActorClass> byName = new HashMap<>();

    private ActorClasses() {}

    /** @throws SetupException if a declaration is invalid */
    public static ActorClasses of(GameMode game) {
        var classes = new ActorClasses();
        game.declare(classes);
        return classes;
    }

    @Override
    public <T extends MorpheusActor> ActorTypes add(Class<T> type, Supplier<T> factory) {
        MorpheusActor prototype;
        ActorType description;
        try {
            prototype = factory.get();
            description = ActorAccess.get().describe(prototype);
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw new SetupException("invalid declaration in " + type.getName() + ": " + e.getMessage(), e);
        }
        var named = new ActorType(
                type.getSimpleName(), description.minimumLevel(), description.properties(), description.rpcs());
        var added = new ActorClass(
                all.size(),
                type,
                factory,
                named,
                overrides(prototype.getClass(), "tick"),
                overrides(prototype.getClass(), "levelChanged")
                        || ActorAccess.get().isWatched(prototype));
        if (byName.putIfAbsent(named.name(), added) != null) {
            throw new SetupException(
                    "two actor types are named " + named.name() + "; register each once, or rename one");
        }
        byClass.put(type, added);
        all.add(added);
        return this;
    }

    public List<ActorType> types() {
        return all.stream().map(ActorClass::type).toList();
    }

    public ActorClass get(Class<? extends MorpheusActor> type) {
        ActorClass found = byClass.get(type);
        if (found == null) {
            throw new IllegalArgumentException(type.getName() + " is not registered; add it in GameMode.declare");
        }
        return found;
    }

    public @Nullable ActorClass named(String name) {
        return byName.get(name);
    }

    private static boolean overrides(Class<?> type, String hook) {
        for (Class<?> owner = type; owner != MorpheusActor.class; owner = owner.getSuperclass()) {
            if (Arrays.stream(owner.getDeclaredMethods())
                    .anyMatch(method -> method.getName().equals(hook))) {
                return true;
            }
        }
        return false;
    }
}
