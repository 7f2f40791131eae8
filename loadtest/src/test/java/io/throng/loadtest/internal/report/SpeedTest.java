package io.throng.loadtest.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpeedTest {
    @Test
    void aSlowRunIsCalledSlowEverywhereAndStillPasses() throws IOException {
        Results results = Runs.with("{'updateHz': {'midground': 0.3}}");

        String reason = "Midground updates ran at 0.3 a second, of 10";
        assertThat(results.passed()).isTrue();
        assertThat(Report.table(results))
                .containsPattern("Midground updates +0.3 +10 +slow")
                .endsWith("Speed: SLOW\n  " + reason + "\nCorrectness: PASSED\n");
        assertThat(Page.of(results))
                .contains("Speed: <strong>slow</strong>", reason, "Correctness: <strong>passed</strong>");
        assertThat(SummaryJson.of(results)).contains("\"verdict\" : \"slow\"", reason, "\"passed\" : true");
    }

    @ParameterizedTest
    @CsvSource({"30, 0.7, 21", "6, 1, 6", "28, 0.92, 25.8"})
    void restDoesNotExcuseRefreshesThatWereSkippedOrLost(double sent, double onTime, String arrived)
            throws IOException {
        Speed speed = Speed.of(Runs.with(
                        "{'updateHz': {'foreground': 5}, 'targets': {'actorsMayRest': true}, 'sentHz': {'foreground': "
                                + sent + "}, 'packetsOnTime': " + onTime + "}")
                .figures());

        assertThat(speed.verdict()).isEqualTo(Speed.Verdict.SLOW);
        assertThat(speed.reasons())
                .contains(
                        "Foreground updates ran at 5 a second, of 30",
                        "Foreground refreshes on time ran at " + arrived + " a second, of 30");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            FULL_RATE |                                       | {'tickHz': 27}
            SLOW      | Engine ticks ran at 26.9              | {'tickHz': 26.9}
            SLOW      | Foreground updates ran at 20          | {'updateHz': {'foreground': 20}}
            SLOW      | Background updates ran at 0.5         | {'updateHz': {'background': 0.5}}
            FULL_RATE |                                       | {'updateHz': {'background': 0.5}, 'measuredSeconds': 2}
            FULL_RATE |                                       | {'updateHz': {'background': NaN}, 'held': {'background': 0}}
            UNKNOWN   | Background updates were not measured  | {'updateHz': {'background': NaN}}
            SLOW      | Midground refreshes ran at 5          | {'sentHz': {'midground': 5}}
            FULL_RATE |                                       | {'updateHz': {'midground': 1}, 'targets': {'actorsMayRest': true}}
            FULL_RATE |                                       | {'updateHz': {'midground': 1}, 'targets': {'actorsMayRest': true}, 'packetsOnTime': 0.98}
            UNKNOWN   | actors were at rest                   | {'updateHz': {'midground': 1}, 'targets': {'actorsMayRest': true}, 'packetsOnTime': NaN}
            SLOW      | Midground updates ran at 1            | {'updateHz': {'midground': 1}, 'targets': {'actorsMayRest': true}, 'sentHz': {'midground': NaN}, 'packetsOnTime': 0.7}
            UNKNOWN   | actors were at rest                   | {'updateHz': {'midground': 1}, 'targets': {'actorsMayRest': true}, 'sentHz': {'midground': NaN}}
            UNKNOWN   | The targets are not known             | {'targets': null}
            SLOW      | Chat lines heard ran at 4             | {'concert': {'linesSent': 5, 'linesHeard': 4, 'linesTarget': 5}}
            SLOW      | Shots checked ran at 100              | {'battle': {'shots': 100, 'shotsTarget': 2000}}
            """)
    void eachRateIsJudgedAgainstItsTarget(Speed.Verdict verdict, String reason, String figures) throws IOException {
        Speed speed = Speed.of(Runs.with(figures).figures());

        assertThat(speed.verdict()).isEqualTo(verdict);
        if (reason == null) {
            assertThat(speed.reasons()).isEmpty();
        } else {
            assertThat(speed.reasons()).singleElement().asString().contains(reason);
        }
    }
}
