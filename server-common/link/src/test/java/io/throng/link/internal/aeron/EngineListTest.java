package io.throng.link.internal.aeron;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.base.internal.text.Addresses;
import io.throng.base.internal.text.SetupException;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Nothing here opens a socket. The addresses in 203.0.113.0/24 stand for other machines. */
class EngineListTest {
    private static final String FAR = "203.0.113.1:7450";
    private static final String NEAR = "127.0.0.1:7450";
    private static final String SPARE = "127.0.0.1:7452";

    @Test
    void aFollowerIsKnownByTheListedAddressThatLeadsToIt() {
        assertThat(ownAddress(NEAR, FAR, SPARE, NEAR)).isEqualTo(NEAR);
        assertThat(ownAddress(NEAR, FAR, "LocalHost:7450")).isEqualTo("localhost:7450");
        assertThat(ownAddress("0.0.0.0:7450", FAR, SPARE, NEAR)).isEqualTo(NEAR);
        assertThat(ownAddress("0.0.0.0:7450", FAR, "127.0.1.1:7450")).isEqualTo("127.0.1.1:7450");
        assertThat(ownAddress("[::1]:7450", FAR, "[::1]:7450")).isEqualTo("[::1]:7450");
    }

    @Test
    void anEngineDoesNotLookForItsWorldAtItsOwnAddresses() {
        assertThat(ofEngine("0.0.0.0:7450", FAR, NEAR, "localhost:7450", SPARE).others())
                .containsExactly(FAR, SPARE);
    }

    @Test
    void aFollowerThatIsNotListedIsRefused() {
        assertThatThrownBy(() -> ownAddress(SPARE, FAR, NEAR))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("listens at " + SPARE, "lists only " + FAR + ", " + NEAR, "choose a --link");
    }

    @Test
    void aFollowerBehindANatHasToBeListedByItsPrivateAddressToo() {
        String outside = "203.0.113.2:7450";

        assertThatThrownBy(() -> ownAddress("0.0.0.0:7450", FAR, outside)).hasMessageContaining("behind a NAT");
        assertThat(ownAddress("0.0.0.0:7450", FAR, outside, NEAR)).isEqualTo(NEAR);
    }

    @Test
    void aFollowerNeedsTheWorldsListInAnyOrderWithNothingAddedOrLeftOut() {
        List<String> world = List.of(FAR, NEAR, SPARE);

        assertThatCode(() -> ofEngine(NEAR, SPARE, NEAR, FAR, NEAR).requireSameAs(world))
                .doesNotThrowAnyException();
        assertThatThrownBy(() -> ofEngine(NEAR, FAR, NEAR).requireSameAs(world))
                .hasMessageContainingAll(
                        "started with " + String.join(", ", world), "give this engine the world's list");
        assertThatThrownBy(() -> ofEngine(NEAR, FAR, NEAR, SPARE).requireSameAs(List.of(FAR, NEAR)))
                .hasMessageContaining("give this engine the world's list");
    }

    @Test
    void aWorldThatWasStartedWithNoListOrOneAddressCannotBeFollowed() {
        assertThatThrownBy(() -> ofEngine(NEAR, FAR, NEAR).requireSameAs(List.of()))
                .hasMessageContainingAll("started with no --engine", "stop the world, and start it with");
        assertThatThrownBy(() -> ofEngine(NEAR, FAR, NEAR).requireSameAs(List.of(FAR)))
                .hasMessageContaining("stop the world, and start it with");
    }

    @Test
    void aGatewayNeedsEveryAddressOfAWorldThatCanMove() {
        EngineList list = EngineList.ofGateway(parse(FAR, NEAR, "outside.example:7450"));

        assertThatCode(() -> list.requireAllOf(List.of(NEAR, FAR))).doesNotThrowAnyException();
        assertThatThrownBy(() -> list.requireAllOf(List.of(FAR, SPARE)))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("may move to " + SPARE + ",", "each of " + FAR + ", " + SPARE);
    }

    @Test
    void aGatewayMayKnowAWorldThatCannotMoveByAnyName() {
        EngineList list = EngineList.ofGateway(parse("outside.example:7450"));

        assertThatCode(() -> list.requireAllOf(List.of(FAR))).doesNotThrowAnyException();
        assertThatCode(() -> list.requireAllOf(List.of())).doesNotThrowAnyException();
    }

    private static String ownAddress(String link, String... listed) {
        return ofEngine(link, listed).ownAddress(Addresses.parse(link));
    }

    private static EngineList ofEngine(String link, String... listed) {
        return EngineList.ofEngine(parse(listed), Addresses.parse(link));
    }

    private static List<InetSocketAddress> parse(String... addresses) {
        return Arrays.stream(addresses).map(Addresses::unresolved).toList();
    }
}
