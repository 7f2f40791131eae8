package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.tokens.internal.KeyFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** An engine and three gateways on a private network, and players on a public one, each on a host of its own. */
@EnabledIfSystemProperty(
        named = "throng.namespaces",
        matches = "true",
        disabledReason = "it needs root, iproute2 and nftables; scripts/test turns it on where it can")
class NamespaceTest {
    private static final String INSIDE = "10.1.0.";
    private static final String OUTSIDE = "10.2.0.";
    private static final String LINK = INSIDE + "100:7471";
    private static final String[] GATEWAYS = {OUTSIDE + "1:7470", OUTSIDE + "2:7470", OUTSIDE + "3:7470"};

    @RegisterExtension
    final Processes processes = new Processes();

    @TempDir
    Path folder;

    private final Hosts hosts = new Hosts();
    private final List<Launched> gateways = new ArrayList<>();
    private Crowd crowd;

    @AfterEach
    void removeEverything() {
        hosts.close();
    }

    @Test
    void playersCarryOnUnderLossAndWhileTheirGatewayIsCutOffFromTheEngine() throws IOException {
        startCluster();
        hosts.lose(INSIDE + "0/24", 5);
        hosts.lose(OUTSIDE + "0/24", 5);

        // Ada and Bob could use any gateway, but can reach only the first.
        hosts.cutOff(OUTSIDE + "2");
        hosts.cutOff(OUTSIDE + "3");
        crowd.join("ada", GATEWAYS);
        crowd.join("bob", GATEWAYS);
        hosts.heal();
        crowd.join("cyd", GATEWAYS[1]);
        crowd.join("dee", GATEWAYS[2]);
        assertThat(crowd.order("play")).isEqualTo("4 visits, 4 customers, 80 deposits");

        Launched first = gateways.get(0);
        int logged = first.output().length();
        hosts.cutOff(INSIDE + "1");
        assertThat(crowd.order("play")).isEqualTo("4 visits, 4 customers, 160 deposits");

        // If the partition ended sooner, Aeron would repair the gap by itself.
        Launched.await("it gives its line up", () -> first.output().indexOf("dialling it again", logged) >= 0);
        hosts.heal();
        Launched.await("it has another", () -> first.output().indexOf("The engine answers again", logged) >= 0);
        assertThat(crowd.join("eve", GATEWAYS[0])).isEqualTo("5 visits, 5 customers, 160 deposits");
        assertThat(crowd.order("play")).isEqualTo("5 visits, 5 customers, 260 deposits");
        assertThat(hosts.lost()).hasSize(2).allMatch(datagrams -> datagrams > 0);
    }

    private void startCluster() throws IOException {
        Bank.pack(folder);
        KeyFiles.createIfMissing(folder.resolve(".throng/token.key"));
        hosts.start("in", "out");
        hosts.plug("engine", "in", INSIDE + "100");
        hosts.plug("players", "out", OUTSIDE + "100");
        launch("engine", Throng.class, "engine --game bank.jar --aeron-dir engine --link " + LINK)
                .awaitRunning();
        for (int i = 1; i <= GATEWAYS.length; i++) {
            String host = "gateway" + i;
            hosts.plug(host, "in", INSIDE + i);
            hosts.plug(host, "out", OUTSIDE + i);
            gateways.add(launch(
                    host,
                    Throng.class,
                    "gateway --warm-up 0 --no-web --aeron-dir " + host + " --engine " + LINK + " --listen "
                            + GATEWAYS[i - 1]));
        }
        gateways.forEach(Launched::awaitRunning);
        crowd = new Crowd(launch("players", Customers.class, ""), folder);
    }

    private Launched launch(String host, Class<?> main, String arguments) throws IOException {
        return processes.launch(folder, hosts.on(host), main, arguments);
    }
}
