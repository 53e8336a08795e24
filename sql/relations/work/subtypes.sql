-- The usual subtypes of schema.org, each with the type that Google reads it as.
CREATE TABLE work.subtypes AS
SELECT type, unnest(string_split(subtypes, ' ')) AS subtype
FROM (VALUES
    ('Article', 'BlogPosting NewsArticle TechArticle'),
    ('WebPage', 'AboutPage CollectionPage ContactPage ItemPage'),
    ('Organization', 'Corporation EducationalOrganization NGO NewsMediaOrganization OnlineStore'),
    ('Event', 'BusinessEvent ChildrensEvent ComedyEvent DanceEvent EducationEvent ExhibitionEvent Festival FoodEvent '
        || 'LiteraryEvent MusicEvent ScreeningEvent SocialEvent SportsEvent TheaterEvent VisualArtsEvent'),
    ('LocalBusiness', 'AutoDealer AutoRepair AutomotiveBusiness Bakery BarOrPub BeautySalon CafeOrCoffeeShop ClothingStore Dentist '
        || 'FinancialService FoodEstablishment GardenStore HairSalon HealthAndBeautyBusiness HomeAndConstructionBusiness Hotel '
        || 'LegalService LodgingBusiness MedicalBusiness ProfessionalService RealEstateAgent Restaurant Store TravelAgency')
) AS types(type, subtypes)
