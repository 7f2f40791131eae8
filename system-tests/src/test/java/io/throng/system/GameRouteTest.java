package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.AdminRequest;
import io.throng.model.Secret;
import io.throng.model.ServerWorld;
import io.throng.testkit.AdminAnswer;
import io.throng.testkit.TestWorld;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GameRouteTest {
    record Gift(String player, int coins, Optional<Duration> lasts, List<String> tags) {
        Gift {
            if (coins < 1) {
                throw new IllegalArgumentException("give 1 coin or more");
            }
        }
    }

    private final TestWorld world = TestWorld.of(() -> types -> {});
    private final ServerWorld server = world.server();

    GameRouteTest() {
        server.adminPost("gifts/give", request -> request.answer(request.read(Gift.class)));
    }

    @Test
    void aBodyAndAQueryReadAsTheSameRecord() {
        server.adminGet("gifts/give", request -> request.answer(request.read(Gift.class)));
        String json = "{\"player\":\"a&b \u00e9\",\"coins\":5,\"lasts\":\"2m\",\"tags\":[\"x\",\"y\"]}";

        assertThat(world.adminPost("gifts/give", json)).isEqualTo(new AdminAnswer(200, json));
        assertThat(world.adminGet("gifts/give?player=a%26b+%C3%A9&coins=5&lasts=120s&tags=x&tags=y"))
                .isEqualTo(new AdminAnswer(200, json));
        assertThat(world.adminGet("gifts/give?player=a&coins=1").body()).contains("\"lasts\":null,\"tags\":[]");
        assertThat(world.adminGet("gifts/give?player=a&player=b&coins=1").body())
                .contains("'player' is given 2 times");
        assertThat(world.adminGet("gifts/give?player=100%").body()).contains("bad % escape");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                  | 'player' is missing
            {"player":"a","coin":1}             | 'coin' is not a field here
            {"player":"a","coins":1.5}          | 'coins' has a bad value: '1.5'
            {"player":"a","coins":[1]}          | 'coins' has to be one value
            {"player":1.10,"coins":1}           | 'player' has to be text
            {"player":"\\ud800","coins":1}      | 'player' has to be text
            {"player":"a","coins":0}            | give 1 coin or more
            {"player":"a","coins":1,"coins":2}  | not JSON
            player=a                            | not JSON
            {"player":"a"                       | not JSON (it ends too soon
            [1]                                 | not a JSON object
            """)
    void aCallersMistakeIsRefusedAndIsNotTheGamesException(String body, String problem) {
        AdminAnswer answer = world.adminPost("gifts/give", body);

        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.body()).contains(problem);
    }

    @Test
    void aRequestThatFitsNoRouteSaysWhatWould() {
        assertThat(world.adminGet("gift"))
                .isEqualTo(error(404, "the game has no such route; it has [POST /game/gifts/give]"));
        assertThat(world.adminGet("gifts/give")).isEqualTo(error(405, "use POST"));
        assertThat(world.adminPost("gifts/give?player=a", "").body()).contains("a POST in its JSON body");
        assertThat(world.adminPost("gifts/give", " ".repeat(16 * 1024 + 1)).status())
                .isEqualTo(413);
        assertThatThrownBy(() -> server.adminPost("gifts/give", request -> {})).hasMessageContaining("already has");
        assertThatThrownBy(() -> server.adminGet("/scores", request -> {})).hasMessageContaining("cannot name");
    }

    @Test
    void anAnswerMayWaitForOffloadedWork() {
        world.delayOffloads(Duration.ofSeconds(3));
        server.adminPost("echo", request -> server.offload(request::body, request::answer, request::fail));
        server.adminGet("busy", request -> server.after(Duration.ofSeconds(1), () -> request.refuse(409, "later")));
        server.adminGet("kinds", request -> request.answer(List.of(Secret.of("hunter2"), Instant.EPOCH)));

        assertThat(world.adminPost("echo", "hello")).isEqualTo(new AdminAnswer(200, "\"hello\""));
        assertThat(server.time()).isBetween(2.9, 3.1);
        assertThat(world.adminGet("busy")).isEqualTo(error(409, "later"));
        assertThat(world.adminGet("kinds").body()).isEqualTo("[\"(secret)\",\"1970-01-01T00:00:00Z\"]");
    }

    @Test
    void aFailureOfAnyKindIsA500AndOneOfTheGamesExceptions() {
        List<Throwable> thrown = world.expectExceptions();
        server.adminGet("throws", request -> {
            throw new IllegalStateException("private");
        });
        server.adminGet("fails", request -> server.post(() -> request.fail(new IOException("private"))));
        server.adminGet("no-json", request -> server.post(() -> request.answer(new Object())));
        server.adminGet("no-status", request -> request.refuse(200, "fine"));

        assertThat(List.of("throws", "fails", "no-json", "no-status"))
                .map(world::adminGet)
                .allMatch(answer -> answer.status() == 500 && !answer.body().contains("private"));
        assertThat(thrown).hasSize(4);
    }

    @Test
    void aHandlerThatNeverAnswersTimesOutAndALateAnswerIsHarmless() {
        List<AdminRequest> kept = new ArrayList<>();
        server.adminGet("silent", kept::add);

        AdminAnswer answer = world.adminGet("silent");

        assertThat(answer.status()).isEqualTo(504);
        assertThat(answer.body()).contains("has not answered in 10 s");
        kept.get(0).answer("late");
        assertThatThrownBy(() -> kept.get(0).answer("again")).hasMessageContaining("already been answered");
    }

    @Test
    void aStoppedWorldRefusesAtOnce() {
        world.stop();

        assertThat(world.adminPost("gifts/give", ""))
                .isEqualTo(error(503, "the world is stopping, or has stopped, or runs on another engine"));
    }

    private static AdminAnswer error(int status, String problem) {
        return new AdminAnswer(status, "{\"error\":\"" + problem + "\"}");
    }
}
