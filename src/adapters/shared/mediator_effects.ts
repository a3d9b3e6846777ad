// Buses that hand a message to the handler of its type: MediatR, Mediator, Wolverine, Nest's CQRS, Symfony's Messenger
// and their kin. https://github.com/jbogard/MediatR/wiki
import { among, type Effects } from "../../code/adapter/effects.ts";

const sends = among("Send SendAsync Publish InvokeAsync Dispatch DispatchAsync send execute dispatch handle ask");
const BUS = /mediat|sender|bus$|dispatcher|pipeline|gateway$/i;
/** An entity keeps its events until it is stored: https://learn.microsoft.com/dotnet/architecture/microservices/microservice-ddd-cqrs-patterns/domain-events-design-implementation */
const raises = among("Add*Event Raise Raise*Event Register*Event Queue*Event Enqueue*Event");
const HANDLERS = "Handle HandleAsync handle execute Execute ExecuteAsync __invoke";

export const mediators: Effects = {
  does(step, outcome) {
    const { holder, name } = step;
    const keepsEvent = raises(name) || (name === "Add" && /events$/i.test(holder?.name ?? ""));
    if (step.isCall && keepsEvent && step.args[0]?.isOwn && step.args[0].isA("INotification *DomainEvent*")) {
      return outcome.dispatches(step.args[0], HANDLERS);
    }
    const [message] = step.isCall && sends(name) ? step.args : [];
    if (!message || !holder || !(BUS.test(holder.name) || holder.isA("IMediator ISender *Bus *BusInterface"))) return;
    const isCommandBus = /mediat|command|query/i.test(holder.name) && name !== "Publish";
    if (message.isOwn || isCommandBus) outcome.dispatches(message, HANDLERS);
  },
};
