package io.throng.cli.internal;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.conditions.ArchConditions;
import java.nio.file.Files;
import java.security.SecureRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.throng");

    @ParameterizedTest
    @CsvSource({
        "model, ''",
        "protocol, model",
        "tokens, model protocol",
        "client, model protocol",
        "link, model",
        "engine, model link",
        "gateway, model protocol link",
        "admin, model protocol tokens engine gateway",
        "host, model protocol client link engine gateway",
        "replay, model",
        "arena, model replay"
    })
    void importsRunOneWay(String module, String allowed) {
        String[] forbidden = Stream.of(
                        "model protocol tokens client link engine gateway testkit host admin replay arena loadtest simulator cli"
                                .split(" ", -1))
                .filter(other -> !other.equals(module) && !allowed.contains(other))
                .map(other -> "io.throng." + other + "..")
                .toArray(String[]::new);

        noClasses()
                .that()
                .resideInAPackage("io.throng." + module + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(forbidden)
                .check(ALL);
    }

    @Test
    void aGameClientNeedsNothingThatNeedsAJvmFlag() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "io.throng.model..", "io.throng.protocol..", "io.throng.client..", "io.throng.replay..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.agrona..", "io.aeron..", "sun..", "jdk.internal..")
                .check(ALL);
    }

    @Test
    void theArenaUsesOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAPackage("io.throng.arena")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..internal..")
                .check(ALL);
    }

    @Test
    void replaysUseOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAPackage("io.throng.replay..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.throng.model.internal..")
                .check(ALL);
    }

    @Test
    void theSimulatorsModelAndChecksShareNoCodecWithTheProduct() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "io.throng.simulator..game", "io.throng.simulator..truth", "io.throng.simulator..checks")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.throng.protocol..",
                        "io.throng.link..",
                        "..internal.values",
                        "..internal.types",
                        "..internal.arrays",
                        "..internal.replica",
                        "..internal.compare")
                .check(ALL);
    }

    @Test
    void onlyAdaptersTouchSocketsClocksAndRandomness() {
        var logic = noClasses()
                .that()
                .resideInAnyPackage(
                        "io.throng.model..",
                        "io.throng.protocol..",
                        "io.throng.client..",
                        "io.throng.link..",
                        "io.throng.engine..",
                        "io.throng.gateway..")
                .and()
                .resideOutsideOfPackages(
                        "..service", "..aeron", "..loop", "..runtime", "..rehearsal", "..web", "..udp");

        logic.should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.channels..", "io.aeron..")
                .orShould()
                .dependOnClassesThat()
                .areAssignableTo(Files.class)
                .orShould()
                .dependOnClassesThat()
                .areAssignableTo(SecureRandom.class)
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Thread.class, "start")
                .check(ALL);
    }

    @Test
    void everyPackageIsCheckedForNullness() {
        classes()
                .that()
                .resideOutsideOfPackage("..sbe")
                .should(ArchConditions.be(DescribedPredicate.describe(
                        "in a @NullMarked package",
                        (JavaClass type) -> type.getPackage().isAnnotatedWith(NullMarked.class))))
                .check(ALL);
    }
}
