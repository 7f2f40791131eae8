package io.throng.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.client.Disconnect;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.model.ActorTypes;
import io.throng.model.ArrayProperty;
import io.throng.model.Condition;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.GameMode;
import io.throng.model.Group;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.MulticastRpc;
import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class GroupTest implements GameMode {
    static final class Member extends MorpheusActor {
        final Movement movement = movement();
        final List<String> heard = new ArrayList<>();
        final MulticastRpc<String> say =
                multicastRpc("say", String.class, heard::add).toGroup().fromAuthority();
        final IntProperty rank = intProperty("rank", 0, 99).initial(1).only(Condition.GROUP);
        final ArrayProperty<String> plans =
                arrayProperty("plans", String.class, 4).only(Condition.GROUP);
    }

    private final Simulation world = new Simulation(this, new EngineSettings(TestGame.small(500)), 1);
    private final SimClient ada = world.join("ada");
    private final SimClient bob = world.join("bob", world.addGateway());
    private final Connection adas = world.server().connections().get(0);
    private final Connection bobs = world.server().connections().get(1);
    private final Member speaker = adas.player(Member.class).orElseThrow();
    private final Group party = world.server().newGroup("party");

    @Override
    public void declare(ActorTypes types) {
        types.player(Member.class, Member::new);
    }

    @Test
    void nothingAddressedToAGroupCrossesANonMembersSocket() {
        var bytes = new ByteArrayOutputStream();
        bob.client().link().observePackets(bytes::write);
        party.add(adas);
        speaker.plans.addressTo(party);
        speaker.plans.add("the-plan");

        speaker.say.addressTo(party).call("the-password");
        world.settle();

        assertThat(ada.replicaOf(speaker).heard).containsExactly("the-password");
        assertThat(ada.replicaOf(speaker).plans.asList()).containsExactly("the-plan");
        assertThat(bob.replicaOf(speaker).heard).isEmpty();
        assertThat(bob.replicaOf(speaker).plans.asList()).isEmpty();
        assertThat(bytes.toString(UTF_8)).isNotEmpty().doesNotContain("the-password");
    }

    @Test
    void aCallReachesThoseWhoAreMembersAsItIsMadeEvenWithinATick() {
        speaker.say.addressTo(party);
        bobs.player(Member.class).orElseThrow().movement.moveTo(5000, 0, 0);

        speaker.say.call("before");
        party.add(bobs);
        speaker.say.call("during");
        party.remove(bobs);
        speaker.say.call("after");
        world.settle();

        assertThat(bob.replicaOf(speaker).heard).containsExactly("during");
    }

    @Test
    void aNewMemberGetsThePresentValuesAndLosesThemOnLeavingOrAReaddress() {
        speaker.rank.set(7);
        speaker.rank.addressTo(party);
        world.settle();
        IntProperty seen = bob.replicaOf(speaker).rank;
        List<Integer> ranks = new ArrayList<>(List.of(seen.get()));

        for (Runnable change : List.<Runnable>of(
                () -> party.add(bobs),
                () -> speaker.rank.addressTo(world.server().newGroup("staff")),
                () -> speaker.rank.addressTo(party),
                () -> party.remove(bobs))) {
            change.run();
            world.settle();
            ranks.add(seen.get());
        }

        assertThat(ranks).containsExactly(1, 7, 1, 7, 1);
    }

    @Test
    void membershipThatChangedWhileAGatewayWasCutOffHoldsAfterwards() {
        party.add(bobs);
        speaker.rank.set(7);
        speaker.rank.addressTo(party);
        world.settle();

        world.gateway(0).breakLink();
        world.gateway(1).breakLink();
        party.remove(bobs);
        party.add(adas);
        speaker.rank.set(8);
        world.settle();
        speaker.say.addressTo(party).call("hi");
        world.settle();

        assertThat(List.of(
                        ada.replicaOf(speaker).rank.get(),
                        bob.replicaOf(speaker).rank.get()))
                .containsExactly(8, 1);
        assertThat(List.of(ada.replicaOf(speaker).heard, bob.replicaOf(speaker).heard))
                .containsExactly(List.of("hi"), List.of());
    }

    @Test
    void aClientMaySpeakOnlyToAGroupThatItIsIn() {
        party.add(bobs);
        speaker.say.addressTo(party);
        ada.own(Member.class).say.call("let me in");
        world.settle();
        party.add(adas);
        ada.own(Member.class).say.call("thanks");
        world.settle();

        assertThat(bob.replicaOf(speaker).heard).containsExactly("thanks");
        assertThat(world.server().parts.counters.get(EngineCounter.CALLS_OUTSIDE_GROUP))
                .isOne();
    }

    @Test
    void mistakesAreNamed() {
        assertThatThrownBy(() -> speaker.say.call("x")).hasMessageContaining("call addressTo first");
        assertThatThrownBy(() -> speaker.movement.addressTo(party)).hasMessageContaining("only(Condition.GROUP)");
        assertThatThrownBy(() -> ada.own(Member.class).say.addressTo(party))
                .hasMessageContaining("only for the server");
    }

    @Test
    void aKickedPlayerSeesWhyLeavesItsGroupsAndMayReturn() {
        party.add(bobs);

        world.server().kick(bobs, "cool off");
        world.settle();

        assertThat(bob.client().disconnect()).contains(new Disconnect(DisconnectReason.KICKED, "cool off"));
        assertThat(party.members()).isEmpty();
        assertThat(world.join("bob").client().disconnect()).isEmpty();
    }

    @Test
    void aBanEndsThePlayerAndDefeatsTokensAlreadyMinted() {
        ConnectToken spare = world.token("bob", "");

        world.server().ban("bob", "cheating");
        SimClient again = world.connect(world.gateway(0), spare, this, Conditions.PERFECT);
        world.run(Duration.ofSeconds(1));

        var banned = Optional.of(new Disconnect(DisconnectReason.BANNED, "cheating"));
        assertThat(List.of(bob.client().disconnect(), again.client().disconnect()))
                .containsOnly(banned);
        assertThat(world.server().bans()).isEqualTo(Map.of("bob", "cheating"));
        world.server().unban("bob");
        assertThat(world.join("bob").client().disconnect()).isEmpty();
    }

    @Test
    void aCallToAnotherGroupLeavesTheAddressAsItWas() {
        Group staff = world.server().newGroup("staff");
        party.add(adas);
        staff.add(adas);
        staff.add(bobs);
        speaker.say.addressTo(party);

        speaker.say.callTo(staff, "notice");
        ada.own(Member.class).say.call("secret");
        world.settle();

        assertThat(ada.replicaOf(speaker).heard).containsExactly("notice", "secret");
        assertThat(bob.replicaOf(speaker).heard).containsExactly("notice");
    }
}
