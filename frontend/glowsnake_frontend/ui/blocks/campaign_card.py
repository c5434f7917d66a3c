"""The gallery's card for a campaign. Its picture is the mission that the player has reached."""

from collections.abc import Callable

from glowsnake import Catalog, GlowsnakeError
from glowsnake_frontend.player.campaigns import Offer, load_offer
from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.player.modes import needing_consent
from glowsnake_frontend.player.profile import Profiles
from glowsnake_frontend.text.language import tr, tr_content
from glowsnake_frontend.text.wording import sentence
from glowsnake_frontend.ui.blocks.mode_card import ModeCard


class CampaignCard(ModeCard):
    adjustable = False

    def __init__(self, offer: Offer, catalog: Catalog, profiles: Profiles) -> None:
        words = tr_content(offer.name), tr_content(offer.description)
        super().__init__(*words, Plan(mod=offer.mod), needing_consent(catalog, [offer.mod]))
        self.offer, self._profiles = offer, profiles
        self.remark = tr("Campaign")

    def start(self, catalog: Catalog, tell: Callable[[str], object]) -> None:
        try:
            progress = load_offer(catalog, self.offer, self._profiles)
        except GlowsnakeError as error:
            self.trouble = sentence(str(error))
            return
        self.plan, (won, most) = Plan(progress.reached.rules.id, mod=self.offer.mod), progress.stars
        self.remark = tr("Campaign: {won} of {most} stars", won=won, most=most)
        super().start(catalog, tell)
