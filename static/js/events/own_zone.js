// A new event is most likely in its organiser's own time zone.

const menu = document.querySelector("select[name=time_zone]");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
if ([...menu.options].some((option) => option.value === own)) menu.value = own;
