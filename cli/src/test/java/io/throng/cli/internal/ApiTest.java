package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** Compares the public API with {@code sdk/api.txt}, so that nothing is added or removed unnoticed. */
class ApiTest {
    private static final Path FILE = Path.of("../sdk/api.txt");
    private static final List<String> PACKAGES = List.of("model", "client", "tokens", "host", "replay", "testkit");
    private static final List<String> FOR_THRONG_ITSELF = List.of("--web-root");

    @Test
    void thePublicClassesAndFlagsAreThoseListed() throws IOException {
        List<String> actual = Stream.concat(classes(), flags()).toList();
        if (Boolean.getBoolean("api.write")) {
            Files.write(FILE, actual);
        }
        assertThat(actual).as("what was promised").containsAll(Files.readAllLines(FILE));
        assertThat(Files.readAllLines(FILE))
                .as("the list; add to it with -Dapi.write=true")
                .containsAll(actual);
    }

    @Test
    void nothingPublicMentionsAnInternalClass() {
        assertThat(classes()).isNotEmpty().noneMatch(line -> line.contains(".internal."));
    }

    private static Stream<String> classes() {
        return new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests()).importPackages("io.throng").stream()
                        .filter(type -> PACKAGES.contains(type.getPackageName().replace("io.throng.", "")))
                        .<Class<?>>map(JavaClass::reflect)
                        .filter(ApiTest::isVisible)
                        .flatMap(ApiTest::describe)
                        .map(line -> line.replaceAll("\\b(java(\\.[a-z]+)+|io\\.throng\\.[a-z]+)\\.(?=[A-Z])", ""))
                        .sorted();
    }

    private static boolean isVisible(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
    }

    private static Stream<String> describe(Class<?> type) {
        String name = type.getName().replace("io.throng.", "");
        Stream<String> parents = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(parent -> !parent.equals(Object.class))
                .map(parent -> name + " is " + parent.getTypeName());
        Stream<String> members = Stream.<Member[]>of(
                        type.getDeclaredConstructors(), type.getDeclaredMethods(), type.getDeclaredFields())
                .flatMap(Stream::of)
                .filter(member ->
                        !member.isSynthetic() && (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                .filter(member -> !List.of("equals", "hashCode", "toString").contains(member.getName()))
                .map(member -> name + " " + describe(member));
        return Stream.concat(Stream.concat(Stream.of(name), parents), members);
    }

    private static String describe(Member member) {
        String modifiers =
                Modifier.toString(member.getModifiers() & (Modifier.PROTECTED | Modifier.STATIC | Modifier.ABSTRACT));
        String parameters = member instanceof Executable code
                ? Stream.of(code.getGenericParameterTypes())
                        .map(Type::getTypeName)
                        .collect(Collectors.joining(", ", "(", ")"))
                : "";
        Type result = member instanceof Method method
                ? method.getGenericReturnType()
                : member instanceof Field field ? field.getGenericType() : null;
        return ((result == null ? "new" + parameters : member.getName() + parameters + ": " + result.getTypeName())
                        + " " + modifiers)
                .strip();
    }

    private static Stream<String> flags() {
        return flags(Throng.commandLine(Map.of()))
                .filter(line -> FOR_THRONG_ITSELF.stream().noneMatch(line::contains))
                .sorted();
    }

    private static Stream<String> flags(CommandLine command) {
        String name = command.getCommandSpec().qualifiedName();
        Stream<String> own = command.getCommandSpec().options().stream()
                .filter(option -> !option.inherited())
                .flatMap(option -> Stream.of(option.names()))
                .map(flag -> name + " " + flag);
        return Stream.concat(
                Stream.concat(Stream.of(name), own),
                command.getSubcommands().values().stream().flatMap(ApiTest::flags));
    }
}
