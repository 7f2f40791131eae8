package io.throng.admin.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.inspection.Inspection;
import io.throng.engine.internal.inspection.Inspections;
import io.throng.engine.internal.takeover.RoleStatus;
import io.throng.engine.internal.takeover.TakeoverSettings;
import io.throng.model.ActorTypes;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.values.ActorId;
import io.throng.testkit.internal.sim.SimEngine;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An inspection is output like any other, so it never shows a value that a crash could still undo. */
class InspectWithStandbyTest {
    private final Simulation world = new Simulation(new Shop(), new EngineSettings(Profile.STANDARD.settings()), 1);
    private SimEngine standby;

    static final class Customer extends MorpheusActor {
        final IntProperty coins = intProperty("coins", 0, 100);
    }

    static final class Shop implements GameMode {
        @Override
        public void declare(ActorTypes types) {
            types.player(Customer.class, Customer::new);
        }

        @Override
        public boolean canBeTakenOver() {
            return true;
        }
    }

    @BeforeEach
    void addStandby() {
        world.join("ada");
        standby = world.addEngine(new Shop(), TakeoverSettings.Start.STANDBY);
        world.runUntil("the standby is in sync", () -> standby.status().role() == RoleStatus.Role.STANDBY);
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = "ada")
    void theAnswerWaitsUntilTheStandbyHasItsTick(String player) {
        standby.setPaused(true);
        customer().coins.set(7);
        CompletableFuture<Inspection> answer = inspect(player);
        world.run(Duration.ofMillis(200));
        assertThat(answer).isNotDone();

        standby.setPaused(false);

        assertThat(coinsIn(answer).get("server").asInt()).isEqualTo(7);
        assertThat(standby.status().role()).isEqualTo(RoleStatus.Role.STANDBY);
    }

    @Test
    void theAnswerComesOnceThePrimaryHasGoneOnWithoutADeadStandby() {
        standby.kill();
        customer().coins.set(7);

        assertThat(coinsIn(inspect("ada")).get("sent").asInt()).isEqualTo(7);
    }

    @Test
    void theStandbyAnswersOnceItHasTakenOver() {
        customer().coins.set(7);
        assertThat(coinsIn(inspect("ada")).get("sent").asInt()).isEqualTo(7);

        world.killEngine();
        world.runUntil("the standby has taken over", () -> standby.status().role() == RoleStatus.Role.PRIMARY);
        world.settle();

        assertThat(coinsIn(inspect("ada")).get("sent").asInt()).isEqualTo(7);
    }

    private Customer customer() {
        return world.server().actors(Customer.class).get(0);
    }

    private CompletableFuture<Inspection> inspect(String player) {
        var question = new Inspections.Question(ActorId.format(customer().id()), player, null);
        return world.server().parts.inspections.inspect(question);
    }

    private JsonNode coinsIn(CompletableFuture<Inspection> answer) {
        world.runUntil("the question is answered", answer::isDone);
        JsonNode json = new ObjectMapper().valueToTree(InspectionJson.of(answer.join()));
        return json.at("/properties/0");
    }
}
