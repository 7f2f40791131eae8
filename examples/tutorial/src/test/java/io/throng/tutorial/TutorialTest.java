package io.throng.tutorial;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.host.ThrongHost;
import io.throng.model.WorldSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TutorialTest {
    private static final Pattern LISTING = Pattern.compile("`(src/\\S+)`:\\s+```\\w+\n(.*?)```", Pattern.DOTALL);

    @Test
    void everyListingIsItsFileWithoutTheImports() throws IOException {
        String page = Files.readString(Path.of("../../docs/tutorial.md"));
        var listings = LISTING.matcher(page).results().toList();

        assertThat(listings).hasSize((int)
                page.lines().filter(line -> line.matches("```(java|toml)")).count());
        assertThat(listings).isNotEmpty();
        for (var listing : listings) {
            String source = Files.readString(Path.of(listing.group(1)));
            assertThat(listing.group(2)).isEqualTo(source.replaceAll("(?m)^(package|import) .*\n+", ""));
        }
    }

    @Test
    @Timeout(60)
    void aHostCollectsBothCoins() throws InterruptedException {
        try (ThrongHost host = ThrongHost.start(new CoinRush(), WorldSettings.STANDARD)) {
            assertThat(Play.collect(host.join("me", "", new CoinRush()))).isEqualTo(6);
        }
    }
}
