package io.throng.simulator.internal.actions;

import io.throng.model.Condition;
import io.throng.model.Connection;
import io.throng.model.Group;
import io.throng.simulator.internal.game.Board;
import io.throng.simulator.internal.game.CallKind;
import io.throng.simulator.internal.game.Subject;
import io.throng.simulator.internal.game.Variable;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.truth.Life;
import io.throng.simulator.internal.truth.Team;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Changes who is in which group, and which group each actor's variables and calls are for. */
public final class Grouping implements Invariant {
    private static final int TEAMS = 3;

    private final Stage stage;

    public Grouping(Stage stage) {
        this.stage = stage;
        for (int team = 0; team < TEAMS; team++) {
            stage.truth.addTeam(
                    stage.setup.canBeTakenOver()
                            ? stage.server().group("team " + team)
                            : stage.server().newGroup("team " + team));
        }
    }

    public List<Move> moves() {
        return List.of(
                Move.on("join-group", 3, stage::anyConnected, player -> setMember(player, true)),
                Move.on("leave-group", 2, stage::anyConnected, player -> setMember(player, false)),
                Move.on("readdress", 3, () -> anyAddressable(life -> true), this::readdress),
                Move.on(
                        "readdress-nearby",
                        4,
                        () -> anyAddressable(life -> life.addressee() != 0 || life.actor() instanceof Board),
                        this::readdress));
    }

    @Override
    public void onJoin(int player, Connection connection) {
        if (stage.random.nextBoolean()) {
            setMember(stage.player(player), true);
        }
    }

    @Override
    public void onBegin(int side, Subject actor) {
        if (side == SERVER && actor.declares(CallKind.GROUP) && stage.random.nextBoolean()) {
            readdress(stage.lifeOf(actor));
        }
    }

    @Override
    public void onLeave(int player) {
        stage.truth.teams().forEach(team -> stage.truth.setMember(team, player, false));
    }

    private Optional<Life> anyAddressable(Predicate<Life> test) {
        return stage.anyLife(life -> life.actor().declares(CallKind.GROUP) && test.test(life));
    }

    private void setMember(Player player, boolean isMember) {
        Team team = anyTeam();
        Connection connection = player.openConnection().orElseThrow();
        stage.truth.setMember(team, player.number, isMember);
        if (isMember) {
            team.group.add(connection);
        } else {
            team.group.remove(connection);
        }
    }

    private void readdress(Life life) {
        Team team = stage.random.nextInt(6) == 0 ? null : anyTeam();
        Group group = team == null ? null : team.group;
        for (Variable variable : life.actor().variables()) {
            if (variable.condition() == Condition.GROUP && stage.random.nextBoolean()) {
                stage.truth.address(life, variable, team);
                variable.addressTo(group);
            }
        }
        if (stage.random.nextBoolean()) {
            stage.truth.addressCalls(life, team);
            life.actor().addressCallsTo(group);
        }
    }

    private Team anyTeam() {
        return stage.truth.teams().get(stage.random.nextInt(TEAMS));
    }
}
