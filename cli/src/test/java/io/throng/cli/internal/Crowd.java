package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.tokens.Tokens;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives orders to a process of {@link Customers}. Each method returns what the customers see once they have obeyed. */
final class Crowd {
    private final Launched customers;
    private final Path folder;
    private int orders;

    Crowd(Launched customers, Path folder) {
        this.customers = customers;
        this.folder = folder;
    }

    String join(String player, String... gateways) throws IOException {
        Tokens tokens = Tokens.fromKeyFile(folder.resolve(".throng/token.key")).forGateways(gateways);
        return order("join " + tokens.mint(player, ""));
    }

    String order(String line) throws IOException {
        Pattern answer = Pattern.compile("done " + ++orders + ": (.*)\n");
        customers.tell(line);
        Launched.await(
                "the customers answer", () -> answer.matcher(customers.output()).find() || !customers.isAlive());
        Matcher found = answer.matcher(customers.output());
        assertThat(found.find()).as(customers::output).isTrue();
        return found.group(1);
    }
}
