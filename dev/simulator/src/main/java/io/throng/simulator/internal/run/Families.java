package io.throng.simulator.internal.run;

import io.throng.simulator.internal.actions.Asking;
import io.throng.simulator.internal.actions.Attendance;
import io.throng.simulator.internal.actions.Bookkeeping;
import io.throng.simulator.internal.actions.Boosting;
import io.throng.simulator.internal.actions.Calling;
import io.throng.simulator.internal.actions.Cheating;
import io.throng.simulator.internal.actions.Grouping;
import io.throng.simulator.internal.actions.Handovers;
import io.throng.simulator.internal.actions.Hiding;
import io.throng.simulator.internal.actions.Looking;
import io.throng.simulator.internal.actions.Moderating;
import io.throng.simulator.internal.actions.Offloading;
import io.throng.simulator.internal.actions.Population;
import io.throng.simulator.internal.actions.Posting;
import io.throng.simulator.internal.actions.Querying;
import io.throng.simulator.internal.actions.Riding;
import io.throng.simulator.internal.actions.Shipping;
import io.throng.simulator.internal.actions.Steering;
import io.throng.simulator.internal.actions.Travelling;
import io.throng.simulator.internal.actions.Undoing;
import io.throng.simulator.internal.actions.Writing;
import io.throng.simulator.internal.checks.Admissions;
import io.throng.simulator.internal.checks.Answers;
import io.throng.simulator.internal.checks.Attempts;
import io.throng.simulator.internal.checks.Audiences;
import io.throng.simulator.internal.checks.CallContents;
import io.throng.simulator.internal.checks.CallOrder;
import io.throng.simulator.internal.checks.ClientWrites;
import io.throng.simulator.internal.checks.Continuity;
import io.throng.simulator.internal.checks.Convergence;
import io.throng.simulator.internal.checks.Deliveries;
import io.throng.simulator.internal.checks.Drawing;
import io.throng.simulator.internal.checks.Driving;
import io.throng.simulator.internal.checks.Eavesdropping;
import io.throng.simulator.internal.checks.Endings;
import io.throng.simulator.internal.checks.Expulsions;
import io.throng.simulator.internal.checks.Multicasts;
import io.throng.simulator.internal.checks.Ranks;
import io.throng.simulator.internal.checks.Reach;
import io.throng.simulator.internal.checks.Refusals;
import io.throng.simulator.internal.checks.Rewinds;
import io.throng.simulator.internal.checks.Riders;
import io.throng.simulator.internal.checks.Roster;
import io.throng.simulator.internal.checks.Values;
import io.throng.simulator.internal.faults.Corruption;
import io.throng.simulator.internal.faults.Departures;
import io.throng.simulator.internal.faults.EngineLinks;
import io.throng.simulator.internal.faults.Outages;
import io.throng.simulator.internal.faults.PathConditions;
import io.throng.simulator.internal.faults.Routes;
import io.throng.simulator.internal.faults.Stalls;
import io.throng.simulator.internal.faults.Successions;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Stage;
import java.util.List;

/** Every family of actions, faults and checks. A new family is added here, and nowhere else. */
final class Families {
    final Population population;
    final Attendance attendance;
    final List<Move> actions;
    final List<Move> faults;

    Families(Stage stage) {
        var hiding = new Hiding(stage);
        population = new Population(stage, hiding);
        attendance = new Attendance(stage);
        var conditions = new PathConditions(stage);
        var callOrder = new CallOrder(stage);
        var calling = new Calling(stage);
        var grouping = new Grouping(stage);
        var riding = new Riding(stage);
        var steering = new Steering(stage);
        var posting = new Posting(stage);
        var handovers = new Handovers(stage);
        var writing = new Writing(stage);
        var looking = new Looking(stage);
        var boosting = new Boosting(stage);
        var asking = new Asking(stage);
        var travelling = new Travelling(stage);
        var multicasts = new Multicasts(stage);
        var shipping = new Shipping(stage);
        var offloading = new Offloading(stage);
        var bookkeeping = new Bookkeeping(stage);
        var successions = new Successions(stage);
        actions = join(List.of(
                population.moves(),
                attendance.moves(),
                handovers.moves(),
                writing.moves(),
                calling.moves(),
                shipping.moves(),
                offloading.moves(),
                bookkeeping.moves(),
                looking.moves(),
                boosting.moves(),
                posting.moves(),
                new Querying(stage).moves(),
                grouping.moves(),
                new Moderating(stage, calling).moves(),
                riding.moves(),
                asking.moves(),
                travelling.moves(),
                hiding.moves(List.of(
                        handovers.moves(),
                        writing.moves(),
                        calling.serverMoves(),
                        looking.moves(),
                        boosting.moves(),
                        grouping.moves(),
                        population.moves())),
                steering.moves(),
                new Cheating(stage, calling, steering, population).moves()));
        faults = join(List.of(
                conditions.moves(),
                new Outages(stage).moves(),
                new Corruption(stage).moves(),
                new Routes(stage).moves(),
                new Stalls(stage).moves(),
                new EngineLinks(stage).moves(),
                new Departures(stage).moves(),
                successions.moves()));
        List.of(
                        population,
                        grouping,
                        riding,
                        steering,
                        posting,
                        hiding,
                        asking,
                        travelling,
                        shipping,
                        offloading,
                        bookkeeping,
                        new Undoing(stage),
                        conditions,
                        new Admissions(stage),
                        new Roster(stage),
                        new ClientWrites(stage),
                        new Values(stage),
                        new Eavesdropping(stage),
                        new Endings(stage),
                        new Expulsions(stage, callOrder),
                        new CallContents(stage),
                        callOrder,
                        new Answers(stage),
                        multicasts,
                        new Audiences(stage, multicasts),
                        new Ranks(stage),
                        new Reach(stage),
                        new Attempts(stage),
                        new Driving(stage),
                        new Deliveries(stage),
                        new Refusals(stage),
                        new Convergence(stage),
                        new Riders(stage),
                        new Rewinds(stage),
                        new Drawing(stage),
                        new Continuity(stage),
                        // It strikes at the end of a tick, so it comes after every check of that tick.
                        successions)
                .forEach(stage.checks::add);
    }

    private static List<Move> join(List<List<Move>> families) {
        return families.stream().flatMap(List::stream).toList();
    }
}
