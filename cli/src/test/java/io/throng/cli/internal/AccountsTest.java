package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.client.ThrongClient;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.ServerRpc;
import io.throng.tokens.Tokens;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual's account recipe, built from the manual's own text, in a jar that bundles H2 and run by the real command. */
class AccountsTest {
    /** What a client needs of the recipe's actor. */
    static final class Hero extends MorpheusActor {
        final IntProperty coins = intProperty("coins", 0, 1_000_000);
        final ServerRpc<Integer> earn = serverRpc("earn", Integer.class, amount -> {});
    }

    private static final String UP =
            "up --game accounts.jar --aeron-dir link --listen 127.0.0.1:0 --warm-up 0 --no-web";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"TERM", "HUP"})
    void coinsOutlastAQuickRejoinASecondLoginAndAStopWithEveryoneIn(String signal) throws Exception {
        Matcher recipe = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("../docs/accounts.md")));
        assertThat(recipe.find()).isTrue();
        Path jar = Files.copy(
                Path.of(org.h2.Driver.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI()),
                folder.resolve("accounts.jar"));
        Jars.build(folder, System.getProperty("java.class.path"), Map.of("Accounts", recipe.group(1)));
        Jars.run("jar", "uf", jar.toString(), "-C", folder.resolve("classes").toString(), ".");
        List<String> players =
                IntStream.range(0, 20).mapToObj(i -> "player-" + i).toList();

        try (var up = launch(UP).awaitRunning()) {
            earn(join(up, "player-0"), 10).close();
            ThrongClient replaced = earn(join(up, "player-0"), 20);
            List<ThrongClient> all = players.stream()
                    .map(player -> earn(join(up, player), player.equals("player-0") ? 30 : 10))
                    .toList();
            pollUntil(List.of(replaced), client -> client.disconnect().isPresent());

            up.signal(signal);
            pollUntil(all, client -> client.disconnect().isPresent());
            assertThat(up.exitCode()).as(up.output()).isZero();
        }

        try (var up = launch(UP).awaitRunning()) {
            int coins = 0;
            for (String player : players) {
                try (ThrongClient client = join(up, player)) {
                    coins += client.own(Hero.class).orElseThrow().coins.get();
                }
            }
            assertThat(coins).isEqualTo(220);
        }
    }

    private ThrongClient join(Launched up, String player) {
        String token = Tokens.fromKeyFile(folder.resolve(".throng/token.key"))
                .forGateways(up.address())
                .mint(player, "");
        ThrongClient client = ThrongClient.connect(token, types -> types.player(Hero.class, Hero::new));
        pollUntil(
                List.of(client),
                each -> each.own(Hero.class).isPresent() || each.disconnect().isPresent());
        assertThat(client.disconnect()).as(up.output()).isEmpty();
        return client;
    }

    /** Earns ten coins, and expects the balance to reach this total. */
    private static ThrongClient earn(ThrongClient client, int total) {
        Hero hero = client.own(Hero.class).orElseThrow();
        assertThat(hero.coins.get()).isEqualTo(total - 10);
        hero.earn.call(10);
        pollUntil(List.of(client), each -> hero.coins.get() == total);
        return client;
    }

    private static void pollUntil(List<ThrongClient> clients, Predicate<ThrongClient> isDone) {
        Launched.await("the clients get there", () -> {
            clients.forEach(ThrongClient::poll);
            return clients.stream().allMatch(isDone);
        });
    }

    private Launched launch(String arguments) throws IOException {
        // The tests may themselves run under nohup.
        return new Launched(folder, List.of("env", "--default-signal=HUP"), Throng.class, arguments.split(" ", -1));
    }
}
