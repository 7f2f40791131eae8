package io.throng.cli.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.throng.model.GameMode;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;

/**
 * Finds what a game's classes use of Throng that this release lacks. The JVM would say so only on reaching that line,
 * with players in the world. A remapper is ASM's way to be shown every reference; this one changes none.
 */
final class Linkage extends Remapper {
    private static final String THRONG = "io/throng/";

    private final ClassLoader loader;
    private final SortedSet<String> missing = new TreeSet<>();

    /** {@code loader} has the game's classes, and Throng's by its parent. */
    Linkage(ClassLoader loader) {
        super(Opcodes.ASM9);
        this.loader = loader;
    }

    SortedSet<String> missing() {
        return missing;
    }

    void read(byte[] classFile) {
        try {
            if (new String(classFile, ISO_8859_1).contains(THRONG)) {
                new ClassReader(classFile).accept(new ClassRemapper(new ClassNode(), this), ClassReader.SKIP_DEBUG);
            }
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            // It is damaged, or for a Java yet to come. Loading it says which.
        }
    }

    @Override
    public String map(String name) {
        if (name.startsWith(THRONG) && loader.getResource(name + ".class") == null) {
            missing.add(name.replace('/', '.'));
        }
        return name;
    }

    @Override
    public String mapMethodName(String owner, String name, String descriptor) {
        check(owner, name, descriptor);
        return name;
    }

    @Override
    public String mapFieldName(String owner, String name, String descriptor) {
        check(owner, name, descriptor);
        return name;
    }

    private void check(String owner, String name, String descriptor) {
        try {
            List<Class<?>> lineage = lineage(Class.forName(owner.replace('/', '.'), false, loader))
                    .toList();
            if (!name.equals("<clinit>")
                    && lineage.stream().anyMatch(Linkage::isThrongs)
                    && lineage.stream()
                            .flatMap(type -> members(type, descriptor))
                            .noneMatch((name + descriptor)::equals)) {
                missing.add(owner.replace('/', '.') + "." + name + parameters(descriptor));
            }
        } catch (ClassNotFoundException | LinkageError e) {
            // If it is Throng's, it is missing as a class. Any other is a library that only the game's client has.
        }
    }

    private static boolean isThrongs(Class<?> type) {
        return type.getName().startsWith("io.throng.")
                && GameMode.class.getClassLoader().equals(type.getClassLoader());
    }

    private static Stream<Class<?>> lineage(Class<?> type) {
        Stream<Class<?>> parents = Stream.concat(
                Stream.<Class<?>>ofNullable(type.isInterface() ? Object.class : type.getSuperclass()),
                Stream.of(type.getInterfaces()));
        return Stream.concat(Stream.of(type), parents.flatMap(Linkage::lineage));
    }

    /** Those of the descriptor's kind, since listing any loads the classes that they mention. */
    private static Stream<String> members(Class<?> type, String descriptor) {
        return descriptor.startsWith("(")
                ? Stream.concat(
                        Stream.of(type.getDeclaredMethods())
                                .map(each -> each.getName() + Type.getMethodDescriptor(each)),
                        Stream.of(type.getDeclaredConstructors())
                                .map(each -> "<init>" + Type.getConstructorDescriptor(each)))
                : Stream.of(type.getDeclaredFields()).map(each -> each.getName() + Type.getDescriptor(each.getType()));
    }

    private static String parameters(String descriptor) {
        return descriptor.startsWith("(")
                ? Stream.of(Type.getArgumentTypes(descriptor))
                        .map(Type::getClassName)
                        .collect(Collectors.joining(", ", "(", ")"))
                : "";
    }
}
