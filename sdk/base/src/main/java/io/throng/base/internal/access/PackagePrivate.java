package io.throng.base.internal.access;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Constructor;
import java.util.stream.Stream;

/**
 * Reaches a package-private member of an API class. Java has no visibility between a package and the whole world, and a member that the
 * engine and the client could call directly would also be part of every game's API.
 */
public final class PackagePrivate {
    private PackagePrivate() {}

    public static VarHandle field(Class<?> owner, String name, Class<?> type) {
        try {
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup()).findVarHandle(owner, name, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(owner.getName() + " has no field " + name, e);
        }
    }

    /** Calls the constructor whose parameters are of exactly the arguments' classes. */
    public static <T> T construct(Class<T> type, Object... arguments) {
        try {
            Constructor<T> constructor = type.getDeclaredConstructor(
                    Stream.of(arguments).map(Object::getClass).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(type.getName() + " has no such constructor", e);
        }
    }
}
